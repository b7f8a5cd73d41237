/** Rows that are kept: packed with their keys, in memory or on disk, and partitioned or merged when they are too many. */
@NullMarked
package dev.tenon.core.rows;

import org.jspecify.annotations.NullMarked;
