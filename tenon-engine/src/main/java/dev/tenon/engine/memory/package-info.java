/** Tables in memory, and the Java values at their edge. */
@NullMarked
package dev.tenon.engine.memory;

import org.jspecify.annotations.NullMarked;
