/** Rows as a transform sees them: records of Java values, opened and closed only where it touches them. */
@NullMarked
package dev.tenon.core.record;

import org.jspecify.annotations.NullMarked;
