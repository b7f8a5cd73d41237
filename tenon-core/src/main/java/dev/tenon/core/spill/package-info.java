/** Where rows go when they do not fit in memory. */
@NullMarked
package dev.tenon.core.spill;

import org.jspecify.annotations.NullMarked;
