/** Reads text as numbers, times and booleans, and folds it for comparison. */
@NullMarked
package dev.tenon.core.value;

import org.jspecify.annotations.NullMarked;
