/** The types of CTL2, and what all its values can do. */
@NullMarked
package dev.tenon.ctl.value;

import org.jspecify.annotations.NullMarked;
