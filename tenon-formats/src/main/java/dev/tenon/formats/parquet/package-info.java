/** Parquet and GeoParquet. Pages are decoded and encoded in bulk here; the library gives only the Thrift structures. */
@NullMarked
package dev.tenon.formats.parquet;

import org.jspecify.annotations.NullMarked;
