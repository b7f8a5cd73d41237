package dev.tenon.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Finds bytes that are not UTF-8. Each thread needs its own. */
public final class Utf8Checker {
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final CharBuffer discarded = CharBuffer.allocate(2048);

    /** The position of the first bad byte, or -1. */
    public int firstInvalid(byte[] data, int from, int to) {
        ByteBuffer bytes = ByteBuffer.wrap(data, from, to - from);
        decoder.reset();
        CoderResult result;
        do {
            result = decoder.decode(bytes, discarded.clear(), true);
        } while (result.isOverflow());
        return result.isError() ? bytes.position() : -1;
    }
}
