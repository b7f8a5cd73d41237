package dev.tenon.core.index;

import dev.tenon.core.bytes.Words;
import dev.tenon.core.key.Keys;
import dev.tenon.core.rows.PackedRow;

/**
 * One thread's searches in a {@link KeyIndex}. A search waits on memory two or three times: for the slot, the group and
 * the row. Each of those is a loop of its own over a few hundred keys, with loads that do not depend on each other, so
 * that their cache misses overlap. Merging the loops would make them wait one by one.
 */
public final class Prober {
    private static final int KEYS_PER_PASS = 256;

    private final KeyIndex index;
    private final int[] hashes = new int[KEYS_PER_PASS];
    private final long[] candidates = new long[KEYS_PER_PASS];
    private final long[] firstRows = new long[KEYS_PER_PASS];
    private long[] matches = new long[0];

    /** Keeps the compiler from dropping loads that are made only to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int preloaded;

    public Prober(KeyIndex index) {
        this.index = index;
    }

    /** Each row's match. The array holds until the next call. */
    public long[] find(Keys keys, int rowCount) {
        if (matches.length < rowCount) {
            matches = new long[rowCount + rowCount / 4];
        }
        for (int first = 0; first < rowCount; first += KEYS_PER_PASS) {
            int count = Math.min(KEYS_PER_PASS, rowCount - first);
            hash(keys, first, count);
            loadHomeSlots(count);
            followTags(keys, first, count);
            loadRows(count);
            confirm(keys, first, count);
        }
        return matches;
    }

    private void hash(Keys keys, int first, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = keys.has(first + i) ? index.hasher.hash(keys, first + i) : 0;
        }
    }

    private void loadHomeSlots(int count) {
        for (int i = 0; i < count; i++) {
            long[] table = table(hashes[i]);
            candidates[i] = table[Slots.home(Slots.tagOfHash(hashes[i]), table.length)];
        }
    }

    private void followTags(Keys keys, int first, int count) {
        for (int i = 0; i < count; i++) {
            long slot = keys.has(first + i) ? candidates[i] : 0;
            int tag = Slots.tagOfHash(hashes[i]);
            if (Slots.tag(slot) != tag && slot != 0) {
                long[] table = table(hashes[i]);
                int position = Slots.home(tag, table.length);
                do {
                    position = Slots.next(position, table.length);
                    slot = table[position];
                } while (Slots.tag(slot) != tag && slot != 0);
            }
            candidates[i] = Slots.match(slot);
        }
    }

    private void loadRows(int count) {
        for (int i = 0; i < count; i++) {
            firstRows[i] = index.address(candidates[i], 0);
        }
        byte[][] pages = index.pages();
        int loaded = 0;
        for (int i = 0; i < count; i++) {
            long address = firstRows[i];
            if (address != KeyIndex.NO_MATCH) {
                byte[] page = pages[PackedRow.page(address)];
                int offset = PackedRow.offset(address);
                // A row seldom starts where a cache line does.
                loaded += page[offset] + page[offset + Words.SLACK - 1];
            }
        }
        preloaded = loaded;
    }

    private void confirm(Keys keys, int first, int count) {
        for (int i = 0; i < count; i++) {
            boolean settled = firstRows[i] == KeyIndex.NO_MATCH || index.rowHasKey(firstRows[i], keys, first + i);
            matches[first + i] = settled ? candidates[i] : search(keys, first + i, hashes[i]);
        }
    }

    /** The plain search, for the rare key that shares its whole hash with another. */
    private long search(Keys keys, int row, int hash) {
        long[] table = table(hash);
        int tag = Slots.tagOfHash(hash);
        for (int at = Slots.home(tag, table.length); table[at] != 0; at = Slots.next(at, table.length)) {
            long match = Slots.match(table[at]);
            if (Slots.tag(table[at]) == tag && index.rowHasKey(index.address(match, 0), keys, row)) {
                return match;
            }
        }
        return KeyIndex.NO_MATCH;
    }

    private long[] table(int hash) {
        return index.slots[Slots.shard(hash, index.slots.length)];
    }
}
