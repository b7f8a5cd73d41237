/** Runs work on several threads with results in order, within one memory budget. */
@NullMarked
package dev.tenon.core.exec;

import org.jspecify.annotations.NullMarked;
