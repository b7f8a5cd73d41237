/** Finds the kept rows that have a given key, whether or not they all fit in memory. */
@NullMarked
package dev.tenon.core.index;

import org.jspecify.annotations.NullMarked;
