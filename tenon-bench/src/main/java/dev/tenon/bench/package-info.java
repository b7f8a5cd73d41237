/** Times Tenon beside DuckDB and Polars, file to file. */
@NullMarked
package dev.tenon.bench;

import org.jspecify.annotations.NullMarked;
