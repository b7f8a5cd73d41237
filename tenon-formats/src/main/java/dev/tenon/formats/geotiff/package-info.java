/** GeoTIFF, which is read as one feature with a raster for its geometry. */
@NullMarked
package dev.tenon.formats.geotiff;

import org.jspecify.annotations.NullMarked;
