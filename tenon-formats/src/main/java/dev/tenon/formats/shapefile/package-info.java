/** ESRI Shapefiles, loose or in a zip. */
@NullMarked
package dev.tenon.formats.shapefile;

import org.jspecify.annotations.NullMarked;
