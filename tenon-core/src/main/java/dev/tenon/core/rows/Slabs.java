package dev.tenon.core.rows;

import dev.tenon.core.bytes.Words;

/**
 * Hands out pages from a few large arrays. Every access to an array also reads its length, so with an array for each
 * page, fetching a row at random would wait on memory twice.
 */
final class Slabs {
    /** Just under a power of two, so that a slab and its header fill whole regions of the heap. */
    private static final int LARGEST = PackedRow.MAX_OFFSET - 1024;

    private byte[] current = new byte[0];
    private int used;
    private int count;

    /** The size for a slab that must hold one page and would rather hold more. */
    static int size(int pageLength, long wanted) {
        return (int) Math.max(pageLength, Math.min(LARGEST, wanted));
    }

    boolean hasRoom(int length) {
        return length <= current.length - Words.SLACK - used;
    }

    boolean isAtLimit() {
        return count == PackedRow.MAX_SLABS;
    }

    void add(int size) {
        current = new byte[size + Words.SLACK];
        used = 0;
        count++;
    }

    Page take(int length, int rowCount) {
        used += length;
        return new Page(current, used - length, used, rowCount);
    }
}
