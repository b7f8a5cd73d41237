/** The wording of messages, so that counts, values and options read alike everywhere. */
@NullMarked
package dev.tenon.core.text;

import org.jspecify.annotations.NullMarked;
