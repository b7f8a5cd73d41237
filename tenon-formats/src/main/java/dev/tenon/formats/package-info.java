/** What all formats share: the registry, options, compression, and the byte streams that they read and write. */
@NullMarked
package dev.tenon.formats;

import org.jspecify.annotations.NullMarked;
