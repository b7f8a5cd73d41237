/** Turns values into key bytes, so that two keys are equal exactly when their bytes are. */
@NullMarked
package dev.tenon.core.key;

import org.jspecify.annotations.NullMarked;
