package dev.tenon.core.bytes;

/** Finds set bits in a bitmap that has a bit for each byte of a buffer, and a spare word at its end. */
public final class Bitmaps {
    private Bitmaps() {}

    /** The words that a bitmap of that many bytes needs. */
    public static int wordsFor(int bytes) {
        return (bytes >>> 6) + 2;
    }

    /** The position of the {@code count}th set bit at or after {@code from}, counting from 1. There must be one. */
    public static int select(long[] bitmap, int from, int count) {
        int at = from;
        int remaining = count;
        long window = window(bitmap, at);
        for (int found; (found = Long.bitCount(window)) < remaining; remaining -= found) {
            at += Long.SIZE;
            window = window(bitmap, at);
        }
        for (; remaining > 1; remaining--) {
            window &= window - 1;
        }
        return at + Long.numberOfTrailingZeros(window);
    }

    /** The position of the first set bit at or after {@code from}. There must be one. */
    public static int next(long[] bitmap, int from) {
        int at = from;
        long window;
        while ((window = window(bitmap, at)) == 0) {
            at += Long.SIZE;
        }
        return at + Long.numberOfTrailingZeros(window);
    }

    /** The 64 bits from a position on. Going by whole words instead would take a branch that cannot be predicted. */
    private static long window(long[] bitmap, int at) {
        return (bitmap[at >>> 6] >>> at) | (bitmap[(at >>> 6) + 1] << 1 << ~at);
    }
}
