/** Brings the rows that may meet into one task, in blocks of cells, and runs the core's operators there. */
@NullMarked
package dev.tenon.spark.internal;

import org.jspecify.annotations.NullMarked;
