/** Reads CSV and JSON Lines a record at a time, as they arrive. A bad record is handed on, and the reading goes on. */
@NullMarked
package dev.tenon.formats.live;

import org.jspecify.annotations.NullMarked;
