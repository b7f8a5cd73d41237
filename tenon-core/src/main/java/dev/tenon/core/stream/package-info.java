/** The stream operators. They are synchronous, and are handed their time. */
@NullMarked
package dev.tenon.core.stream;

import org.jspecify.annotations.NullMarked;
