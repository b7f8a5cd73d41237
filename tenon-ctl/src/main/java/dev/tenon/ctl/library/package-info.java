/** The functions of CTL2. Each is one annotated method, from which its signature, its rule for null and its line in the manual come. */
@NullMarked
package dev.tenon.ctl.library;

import org.jspecify.annotations.NullMarked;
