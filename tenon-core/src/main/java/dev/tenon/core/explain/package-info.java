/** Explains a result from bounded samples: why rows missed, and what looks wrong. */
@NullMarked
package dev.tenon.core.explain;

import org.jspecify.annotations.NullMarked;
