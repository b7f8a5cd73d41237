/** Jobs: steps that are commands, their files, and their parameters. */
@NullMarked
package dev.tenon.jobs;

import org.jspecify.annotations.NullMarked;
