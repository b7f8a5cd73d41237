package dev.tenon.core.rows;

import dev.tenon.core.bytes.Words;
import java.util.Arrays;

/** Whole packed rows, from the start of an array. */
public record Page(byte[] data, int length, int rowCount) {
    static Page copyOf(byte[] data, int from, int to, int rowCount) {
        // The source has slack too, and copying it spares the JVM from zeroing the new array.
        return new Page(Arrays.copyOfRange(data, from, to + Words.SLACK), to - from, rowCount);
    }
}
