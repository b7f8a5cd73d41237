/** What a transform of a combine is written against. */
@NullMarked
package dev.tenon.transform;

import org.jspecify.annotations.NullMarked;
