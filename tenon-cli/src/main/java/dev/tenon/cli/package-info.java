/** The command: its options, and what it prints. The work is the library's. */
@NullMarked
package dev.tenon.cli;

import org.jspecify.annotations.NullMarked;
