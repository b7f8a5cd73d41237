/** Checks a CTL2 script, and turns it into a tree of closures that runs as a transform. */
@NullMarked
package dev.tenon.ctl;

import org.jspecify.annotations.NullMarked;
