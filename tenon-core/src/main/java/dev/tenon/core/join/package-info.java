/** The join: its plan and output layout, and the ways to run it in memory and beyond. */
@NullMarked
package dev.tenon.core.join;

import org.jspecify.annotations.NullMarked;
