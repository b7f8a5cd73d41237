/** The diff operator. Its old input is the left side, and its new input the right. */
@NullMarked
package dev.tenon.core.diff;

import org.jspecify.annotations.NullMarked;
