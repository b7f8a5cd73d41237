/** What a run gives back: its counts and explanations, or the reason that it failed. */
@NullMarked
package dev.tenon.result;

import org.jspecify.annotations.NullMarked;
