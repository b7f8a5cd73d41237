/** GeoPackage layers, and tables of plain SQLite files. */
@NullMarked
package dev.tenon.formats.sqlite;

import org.jspecify.annotations.NullMarked;
