/** Joins, diffs and combines of Spark's datasets. */
@NullMarked
package dev.tenon.spark;

import org.jspecify.annotations.NullMarked;
