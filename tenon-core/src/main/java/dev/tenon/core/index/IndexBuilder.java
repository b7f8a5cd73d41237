package dev.tenon.core.index;

import dev.tenon.core.exec.Execution;
import dev.tenon.core.key.KeyHasher;
import dev.tenon.core.rows.PackedRow;
import dev.tenon.core.rows.Page;
import java.util.List;

/**
 * Builds a {@link KeyIndex} in two parallel passes with no locks. The first turns each page's rows into slot values,
 * sorted by shard. The second fills each shard from its share of every page. A shard is small enough to stay in cache
 * while it is filled, and sees its rows in order.
 */
final class IndexBuilder {
    private static final int ROWS_PER_SHARD = 32 << 10;
    /** Up to here an index fits in cache however sparse it is, and sparser means shorter searches. */
    private static final int SMALL_INDEX_ROWS = 64 << 10;

    private final List<Page> pages;
    private final byte[][] pageData;
    private final int key;
    private final Execution execution;
    private final KeyHasher hasher;
    private final int shardCount;
    private final long[] entries;
    /** For each page, where each shard's entries start, and then where the page's entries end. */
    private final int[][] shardStarts;

    private final long[][] slots;
    private final long[][] groups;

    /** Keeps the compiler from dropping loads that are made only to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int preloaded;

    IndexBuilder(List<Page> pages, int key, Execution execution) {
        this.pages = pages;
        this.key = key;
        this.execution = execution;
        hasher = execution.newHasher();
        int rowCount = 0;
        for (Page page : pages) {
            rowCount += page.rowCount();
        }
        shardCount = Math.min(1 << Slots.MAX_SHARD_BITS, Integer.highestOneBit(2 * (rowCount / ROWS_PER_SHARD) + 1));
        entries = new long[rowCount];
        pageData = new byte[pages.size()][];
        shardStarts = new int[pages.size()][shardCount + 1];
        for (int page = 0, start = 0;
                page < pages.size();
                start += pages.get(page++).rowCount()) {
            pageData[page] = pages.get(page).data();
            shardStarts[page][0] = start;
        }
        slots = new long[shardCount][];
        groups = new long[shardCount][];
    }

    KeyIndex build() {
        execution.forEach(pages.size(), () -> new PageSorter()::sort);
        execution.forEach(shardCount, () -> new ShardFiller()::fill);
        return new KeyIndex(pageData, key, hasher, slots, groups);
    }

    private final class PageSorter {
        private long[] unsorted = new long[0];
        private byte[] shards = new byte[0];
        private final int[] next = new int[shardCount];

        void sort(int page) {
            int count = hashRows(page);
            int[] starts = shardStarts[page];
            for (int shard = 0; shard < shardCount; shard++) {
                starts[shard + 1] += starts[shard];
                next[shard] = starts[shard];
            }
            for (int i = 0; i < count; i++) {
                entries[next[shards[i] & 0xFF]++] = unsorted[i];
            }
        }

        /** Also counts each shard's rows, into the place after the shard's start. */
        private int hashRows(int page) {
            byte[] data = pageData[page];
            int length = pages.get(page).length();
            if (unsorted.length < pages.get(page).rowCount()) {
                unsorted = new long[2 * pages.get(page).rowCount()];
                shards = new byte[unsorted.length];
            }
            int[] starts = shardStarts[page];
            int count = 0;
            for (int offset = 0; offset < length; offset = PackedRow.end(data, offset)) {
                int field = PackedRow.keyField(data, offset, key);
                int keyLength = PackedRow.keyLength(data, field);
                if (keyLength >= 0) {
                    int hash = hasher.hash(data, PackedRow.keyStart(data, field), keyLength);
                    int shard = Slots.shard(hash, shardCount);
                    starts[shard + 1]++;
                    shards[count] = (byte) shard;
                    unsorted[count++] = Slots.of(Slots.tagOfHash(hash), PackedRow.address(page, offset));
                }
            }
            return count;
        }
    }

    /**
     * Each entry is used up as it is placed: it becomes zero if its key is new, and otherwise swaps its tag for the
     * position of its key's slot, to wait there until the groups' sizes are known.
     */
    private final class ShardFiller {
        private long[] table = new long[0];
        private int[] repeatsBySlot = new int[0];
        private int repeatedKeys;
        private int repeats;

        void fill(int shard) {
            long rows = 0;
            for (int[] starts : shardStarts) {
                rows += starts[shard + 1] - starts[shard];
            }
            long capacity = entries.length <= SMALL_INDEX_ROWS ? 4 * rows : 8 * rows / 5;
            table = new long[(int) Math.min(1 << Slots.TAG_BITS, capacity + 2)];
            repeatedKeys = 0;
            repeats = 0;
            int placed = 0;
            for (int[] starts : shardStarts) {
                if (repeats > placed / 8) {
                    preloadRows(starts[shard], starts[shard + 1]);
                }
                place(starts[shard], starts[shard + 1]);
                placed += starts[shard + 1] - starts[shard];
            }
            slots[shard] = table;
            groups[shard] = new long[repeats + 2 * repeatedKeys];
            if (repeats > 0) {
                formGroups(shard);
            }
        }

        /** Repeats are confirmed by their keys. Loading the rows together lets those cache misses overlap. */
        private void preloadRows(int from, int to) {
            int loaded = 0;
            for (int i = from; i < to; i++) {
                long address = Slots.match(entries[i]);
                loaded += pageData[PackedRow.page(address)][PackedRow.offset(address) + 12];
            }
            preloaded = loaded;
        }

        private void place(int from, int to) {
            for (int i = from; i < to; i++) {
                long entry = entries[i];
                int position = Slots.home(Slots.tag(entry), table.length);
                while (table[position] != 0 && !sameKey(table[position], entry)) {
                    position = Slots.next(position, table.length);
                }
                if (table[position] == 0) {
                    table[position] = entry;
                    entries[i] = 0;
                } else {
                    countRepeat(position);
                    entries[i] = Slots.of(position, Slots.match(entry));
                }
            }
        }

        private boolean sameKey(long slot, long entry) {
            if (Slots.tag(slot) != Slots.tag(entry)) {
                return false;
            }
            byte[] page = pageData[PackedRow.page(Slots.match(entry))];
            int field = PackedRow.keyField(page, PackedRow.offset(entry), key);
            int start = PackedRow.keyStart(page, field);
            return KeyIndex.rowHasKey(pageData, key, Slots.match(slot), page, start, PackedRow.keyLength(page, field));
        }

        private void countRepeat(int position) {
            if (repeatsBySlot.length < table.length) {
                repeatsBySlot = new int[table.length + table.length / 8];
            }
            repeats++;
            repeatedKeys += repeatsBySlot[position]++ == 0 ? 1 : 0;
        }

        private void formGroups(int shard) {
            long[] shardGroups = groups[shard];
            int free = 0;
            for (int[] starts : shardStarts) {
                for (int i = starts[shard]; i < starts[shard + 1]; i++) {
                    if (entries[i] == 0) {
                        continue;
                    }
                    int position = Slots.tag(entries[i]);
                    if (repeatsBySlot[position] > 0) {
                        shardGroups[free] = 1;
                        shardGroups[free + 1] = Slots.match(table[position]);
                        table[position] = Slots.of(Slots.tag(table[position]), Slots.group(shard, free));
                        free += 2 + repeatsBySlot[position];
                        repeatsBySlot[position] = 0;
                    }
                    int group = Slots.groupPosition(table[position]);
                    shardGroups[group + (int) ++shardGroups[group]] = Slots.match(entries[i]);
                }
            }
        }
    }
}
