/** Geometry in its encodings. Little-endian ISO WKB is the hub that every other form converts to and from. */
@NullMarked
package dev.tenon.core.geometry;

import org.jspecify.annotations.NullMarked;
