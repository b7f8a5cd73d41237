/** Loads a combine's transform and its declared columns, from wherever the job says they are. */
@NullMarked
package dev.tenon.engine.transform;

import org.jspecify.annotations.NullMarked;
