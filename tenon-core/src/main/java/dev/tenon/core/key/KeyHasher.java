package dev.tenon.core.key;

import dev.tenon.core.bytes.Words;

/** A 32-bit hash of key bytes. Seeded afresh for each use, so that no file can be made to collide. */
public final class KeyHasher {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final long seed;
    private final int mask;

    public KeyHasher(long seed, int mask) {
        this.seed = seed;
        this.mask = mask;
    }

    public int hash(Keys keys, int row) {
        return hash(keys.data(), keys.start(row), keys.length(row));
    }

    public int hash(byte[] data, int from, int length) {
        return (int) ((state(data, from, length) * MULTIPLIER) >>> 32) & mask;
    }

    /** All 64 bits, for a filter that needs more than 32. */
    public long wideHash(Keys keys, int row) {
        return mix(state(keys.data(), keys.start(row), keys.length(row))) & mask;
    }

    private long state(byte[] data, int from, int length) {
        long state = seed + length * MULTIPLIER;
        int done = 0;
        for (; length - done > 8; done += 8) {
            state = mix(state ^ Words.get(data, from + done));
        }
        if (length > 0) {
            state = mix(state ^ Words.first(Words.get(data, from + done), length - done));
        }
        return state;
    }

    private static long mix(long word) {
        return word * MULTIPLIER ^ Math.multiplyHigh(word, MULTIPLIER);
    }
}
