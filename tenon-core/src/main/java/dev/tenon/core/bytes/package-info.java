/** Byte buffers, and the word-at-a-time operations that the hot loops are made of. */
@NullMarked
package dev.tenon.core.bytes;

import org.jspecify.annotations.NullMarked;
