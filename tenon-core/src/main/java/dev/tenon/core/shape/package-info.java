/** Compares geometries, exactly or within tolerances. It needs no topology, so invalid polygons are like any others. */
@NullMarked
package dev.tenon.core.shape;

import org.jspecify.annotations.NullMarked;
