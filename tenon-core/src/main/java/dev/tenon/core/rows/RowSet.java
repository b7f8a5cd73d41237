package dev.tenon.core.rows;

/** A set of row numbers, at a bit for each row. */
public final class RowSet {
    private final long[] words;

    public RowSet(long rowCount) {
        words = new long[Math.toIntExact((rowCount + 63) >>> 6)];
    }

    public void add(long row) {
        words[(int) (row >>> 6)] |= 1L << row;
    }

    public boolean contains(long row) {
        return (words[(int) (row >>> 6)] & 1L << row) != 0;
    }

    public long size() {
        long size = 0;
        for (long word : words) {
            size += Long.bitCount(word);
        }
        return size;
    }

    public long retainedBytes() {
        return 8L * words.length;
    }
}
