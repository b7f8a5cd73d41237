/** Immutable descriptions of operations. The command and the library build the same ones. */
@NullMarked
package dev.tenon.spec;

import org.jspecify.annotations.NullMarked;
