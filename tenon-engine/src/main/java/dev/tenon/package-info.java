/** The library. Start at {@link dev.tenon.Tenon}. */
@NullMarked
package dev.tenon;

import org.jspecify.annotations.NullMarked;
