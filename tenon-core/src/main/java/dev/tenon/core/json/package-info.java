/** JSON as bytes: finding and checking values without decoding them. */
@NullMarked
package dev.tenon.core.json;

import org.jspecify.annotations.NullMarked;
