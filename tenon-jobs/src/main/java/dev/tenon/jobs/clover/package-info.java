/** Imports the Combine nodes of CloverDX graphs. */
@NullMarked
package dev.tenon.jobs.clover;

import org.jspecify.annotations.NullMarked;
