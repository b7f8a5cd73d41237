/** What a stream needs of its inputs and outputs. Files and brokers provide it. */
@NullMarked
package dev.tenon.core.feed;

import org.jspecify.annotations.NullMarked;
