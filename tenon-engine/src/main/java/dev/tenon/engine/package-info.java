/** The life of a run: open the inputs, stage the outputs, execute, commit. */
@NullMarked
package dev.tenon.engine;

import org.jspecify.annotations.NullMarked;
