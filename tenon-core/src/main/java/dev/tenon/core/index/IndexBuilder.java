package dev.tenon.core.index;

import dev.tenon.core.exec.Execution;
import dev.tenon.core.key.KeyHasher;
import dev.tenon.core.rows.PackedRow;
import dev.tenon.core.rows.Page;
import java.util.ArrayList;
import java.util.Arrays;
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

    private static final int FIRST_SEEN_SLOTS = 64 << 10;

    /** An entry is never a group, so that bit is free. */
    private static final long REPEAT_MARK = Slots.group(0, 0);

    private final List<Page> pages;
    private final byte[][] slabs;
    private final int[] slabOfPage;
    private final int key;
    private final Execution execution;
    private final KeyHasher hasher;
    private final int shardCount;
    private final long[] entries;
    /** For each page, where each shard's entries start, and then where the page's entries end. */
    private final int[][] shardStarts;

    private final int[] shardBounds;
    private long[] slots = new long[0];
    private final long[][] groups;
    private final int[] keyCounts;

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
        List<byte[]> distinct = new ArrayList<>();
        slabOfPage = new int[pages.size()];
        shardStarts = new int[pages.size()][shardCount + 1];
        for (int page = 0, start = 0;
                page < pages.size();
                start += pages.get(page++).rowCount()) {
            if (page == 0 || pages.get(page).data() != pages.get(page - 1).data()) {
                distinct.add(pages.get(page).data());
            }
            slabOfPage[page] = distinct.size() - 1;
            shardStarts[page][0] = start;
        }
        slabs = distinct.toArray(new byte[0][]);
        shardBounds = new int[shardCount + 1];
        groups = new long[shardCount][];
        keyCounts = new int[shardCount];
    }

    KeyIndex build() {
        execution.forEach(pages.size() + 1, () -> {
            PageSorter sorter = new PageSorter();
            return task -> {
                // Fresh memory is slow to touch, so one thread gets it while the others start sorting.
                if (task == 0) {
                    slots = new long
                            [(int) (capacity(entries.length, entries.length)
                                    + shardCount * capacity(0, entries.length))];
                } else {
                    sorter.sort(task - 1);
                }
            };
        });
        sizeShards(rowCounts(), entries.length);
        execution.forEach(shardCount, () -> new ShardFiller()::fill);
        int keyCount = 0;
        for (int count : keyCounts) {
            keyCount += count;
        }
        if (shardCount > 1 && keyCount < entries.length / 3) {
            shrinkSlots(keyCount);
        }
        long bytes = 0;
        for (Page page : pages) {
            bytes += page.to() - page.from();
        }
        return new KeyIndex(
                slabs, (int) (bytes / Math.max(1, entries.length)), key, keyCount, hasher, slots, shardBounds, groups);
    }

    private int[] rowCounts() {
        int[] rows = new int[shardCount];
        for (int[] starts : shardStarts) {
            for (int shard = 0; shard < shardCount; shard++) {
                rows[shard] += starts[shard + 1] - starts[shard];
            }
        }
        return rows;
    }

    private void sizeShards(int[] counts, int total) {
        for (int shard = 0; shard < shardCount; shard++) {
            shardBounds[shard + 1] =
                    shardBounds[shard] + (int) Math.min(1 << Slots.TAG_BITS, capacity(counts[shard], total));
        }
    }

    private long capacity(long keys, int total) {
        return total <= SMALL_INDEX_ROWS ? 4 * keys + 256 / shardCount + 1 : 8 * keys / 5 + 2;
    }

    /** Where keys repeat, they lie far apart among slots for all the rows, and each search would wait on memory. */
    private void shrinkSlots(int keyCount) {
        long[] sparse = slots;
        int[] sparseBounds = shardBounds.clone();
        sizeShards(keyCounts, keyCount);
        slots = new long[shardBounds[shardCount]];
        execution.forEach(shardCount, () -> shard -> {
            for (int from = sparseBounds[shard]; from < sparseBounds[shard + 1]; from++) {
                if (sparse[from] != 0) {
                    placeNew(sparse[from], shardBounds[shard], shardBounds[shard + 1]);
                }
            }
        });
    }

    private void placeNew(long slot, int shardStart, int shardEnd) {
        int position = shardStart + Slots.home(Slots.tag(slot), shardEnd - shardStart);
        while (slots[position] != 0) {
            position = Slots.next(position, shardStart, shardEnd);
        }
        slots[position] = slot;
    }

    private boolean sameKey(long slot, long entry) {
        if (Slots.tag(slot) != Slots.tag(entry)) {
            return false;
        }
        byte[] slab = slabs[PackedRow.slab(Slots.match(entry))];
        int field = PackedRow.keyField(slab, PackedRow.offset(entry), key);
        int start = PackedRow.keyStart(slab, field);
        return KeyIndex.rowHasKey(slabs, key, Slots.match(slot), slab, start, PackedRow.keyLength(slab, field));
    }

    private final class PageSorter {
        private long[] unsorted = new long[0];
        private byte[] shards = new byte[0];
        private final int[] next = new int[shardCount];
        private long[] firstSeen = new long[0];
        private long patience = FIRST_SEEN_SLOTS / 2;

        void sort(int page) {
            int count = hashRows(page);
            if (shardCount > 1 && patience > 0) {
                markRepeats(count);
            }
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
            byte[] data = pages.get(page).data();
            int end = pages.get(page).to();
            if (unsorted.length < pages.get(page).rowCount()) {
                unsorted = new long[2 * pages.get(page).rowCount()];
                shards = new byte[unsorted.length];
            }
            int[] starts = shardStarts[page];
            int count = 0;
            for (int offset = pages.get(page).from(); offset < end; offset = PackedRow.end(data, offset)) {
                int field = PackedRow.keyField(data, offset, key);
                int keyLength = PackedRow.keyLength(data, field);
                if (keyLength >= 0) {
                    int hash = hasher.hash(data, PackedRow.keyStart(data, field), keyLength);
                    int shard = Slots.shard(hash, shardCount);
                    starts[shard + 1]++;
                    shards[count] = (byte) shard;
                    unsorted[count++] = Slots.of(Slots.tagOfHash(hash), PackedRow.address(slabOfPage[page], offset));
                }
            }
            return count;
        }

        /**
         * Marks the entries whose key an earlier row has. Here the rows come in order and the first of each key stays
         * in cache, whereas a shard would have to fetch them one by one. It stops trying if few keys repeat.
         */
        private void markRepeats(int count) {
            firstSeen = firstSeen.length > 0 ? firstSeen : new long[FIRST_SEEN_SLOTS];
            for (int i = 0; i < count; i++) {
                long entry = unsorted[i];
                int place = Slots.tag(entry) & (FIRST_SEEN_SLOTS - 1);
                if (firstSeen[place] == 0) {
                    firstSeen[place] = entry;
                } else if (sameKey(firstSeen[place], entry)) {
                    unsorted[i] = entry | REPEAT_MARK;
                    patience += 2;
                }
            }
            patience -= count;
        }
    }

    /**
     * Each entry is used up as it is placed: it becomes zero if its key is new, and otherwise swaps its tag for the
     * position of its key's slot, to wait there until the groups' sizes are known.
     */
    private final class ShardFiller {
        private int base;
        private int capacity;
        private int[] repeatsBySlot = new int[0];
        private int repeatedKeys;
        private int repeats;

        void fill(int shard) {
            base = shardBounds[shard];
            capacity = shardBounds[shard + 1] - base;
            // The slots are zero already. Writing them in order fetches them far sooner than the random visits would.
            Arrays.fill(slots, base, base + capacity, 0);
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

            keyCounts[shard] = placed - repeats;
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
                if ((address & REPEAT_MARK) == 0) {
                    loaded += slabs[PackedRow.slab(address)][PackedRow.offset(address) + 12];
                }
            }
            preloaded = loaded;
        }

        private void place(int from, int to) {
            for (int i = from; i < to; i++) {
                boolean isMarked = (entries[i] & REPEAT_MARK) != 0;
                long entry = entries[i] & ~REPEAT_MARK;
                int position = base + Slots.home(Slots.tag(entry), capacity);
                while (slots[position] != 0 && !holdsKey(position, entry, isMarked)) {
                    position = Slots.next(position, base, base + capacity);
                }
                if (slots[position] == 0) {
                    slots[position] = entry;
                    entries[i] = 0;
                } else {
                    countRepeat(position - base);
                    entries[i] = Slots.of(position - base, Slots.match(entry));
                }
            }
        }

        /** Whether no later slot of the search has the same tag. */
        private boolean isLastOfTag(int position) {
            int at = position;
            do {
                at = Slots.next(at, base, base + capacity);
            } while (slots[at] != 0 && Slots.tag(slots[at]) != Slots.tag(slots[position]));
            return slots[at] == 0;
        }

        /** A marked entry's key is in some slot, so it must be in the last that has its tag. */
        private boolean holdsKey(int position, long entry, boolean isMarked) {
            return Slots.tag(slots[position]) == Slots.tag(entry)
                    && ((isMarked && isLastOfTag(position)) || sameKey(slots[position], entry));
        }

        private void countRepeat(int position) {
            if (repeatsBySlot.length < capacity) {
                repeatsBySlot = new int[capacity + capacity / 8];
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
                        shardGroups[free + 1] = Slots.match(slots[base + position]);
                        slots[base + position] = Slots.of(Slots.tag(slots[base + position]), Slots.group(shard, free));
                        free += 2 + repeatsBySlot[position];
                        repeatsBySlot[position] = 0;
                    }
                    int group = Slots.groupPosition(slots[base + position]);
                    shardGroups[group + (int) ++shardGroups[group]] = Slots.match(entries[i]);
                }
            }
        }
    }
}
