package dev.tenon.core.join;

import dev.tenon.core.bytes.Hashing;
import dev.tenon.core.index.KeyIndex;
import dev.tenon.core.index.Prober;
import dev.tenon.core.key.KeyedBatch;
import dev.tenon.core.key.Keys;
import dev.tenon.core.key.Operands;
import org.jspecify.annotations.Nullable;

/**
 * One thread's first step in a {@link RangeIndex}, for a few hundred left rows at once: it finds their keys' rows, and
 * about where their own values fall among those. The binary searches go in lockstep, so that their cache misses overlap.
 */
final class RangeLocator {
    private static final long[] NOTHING = {Long.MAX_VALUE};

    private static final int RECENT_BITS = 14;

    /** Where the left rows come in order, a key's next place is within so many of its last. */
    private static final int NEAR = 8;

    /** By row of the batch. */
    long[] matches = new long[0];

    // By row of the pass.
    final SortedRows[] @Nullable [] sorted = new SortedRows[Prober.KEYS_PER_PASS][];
    final int[] places = new int[Prober.KEYS_PER_PASS];

    private final RangeIndex index;
    private final int key;
    private final Prober prober;
    private final Operands operands;
    private final long[][] ranks = new long[Prober.KEYS_PER_PASS][];
    private final long[] wanted = new long[Prober.KEYS_PER_PASS];
    private final int[] lengths = new int[Prober.KEYS_PER_PASS];

    // Recent keys, each in the one slot that its hash gives, with the place that it had last.
    private final long[] recentMatches = new long[1 << RECENT_BITS];
    private final SortedRows[] @Nullable [] recentRows = new SortedRows[1 << RECENT_BITS][];
    private final int[] recentPlaces = new int[1 << RECENT_BITS];
    private final int[] slots = new int[Prober.KEYS_PER_PASS];
    private final int[] searching = new int[Prober.KEYS_PER_PASS];

    /** Keeps the compiler from dropping loads that are made only to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int preloaded;

    RangeLocator(RangeIndex index, int key) {
        this.index = index;
        this.key = key;
        prober = new Prober(index.keys);
        operands = index.criteria.newOperands();
    }

    void locate(KeyedBatch left, int from, int count) {
        matches = matches.length < left.rowCount() ? new long[2 * left.rowCount()] : matches;
        prober.findSome(left.keys(key), from, from + count, matches);
        for (int i = 0; i < count; i++) {
            long match = matches[from + i];
            int slot = (int) ((match * Hashing.MULTIPLIER) >>> -RECENT_BITS);
            if (recentMatches[slot] != match) {
                recentMatches[slot] = match;
                recentRows[slot] = index.sorted(match);
                recentPlaces[slot] = 0;
            }
            slots[i] = slot;
            sorted[i] = recentRows[slot];
        }
        prepare(left.keys(left.keyCount() - 1), from, count);
        narrow(count);
        for (int i = 0; i < count; i++) {
            searching[i] = i;
        }
        for (int unfinished = count; unfinished > 0; ) {
            unfinished = halve(unfinished);
        }
        preload(count);
    }

    private void prepare(Keys slot, int from, int count) {
        for (int i = 0; i < count; i++) {
            SortedRows[] parts = sorted[i];
            places[i] = 0;
            ranks[i] = parts == null ? NOTHING : parts[0].ranks;
            lengths[i] = parts == null ? 1 : parts[0].size;
            wanted[i] = parts == null
                    ? 0
                    : operands.load(slot.data(), slot.start(from + i)).rank(index.leading, parts[0].reading);
        }
    }

    private void narrow(int count) {
        for (int i = 0; i < count; i++) {
            int low = Math.min(recentPlaces[slots[i]], lengths[i] - 1);
            int high = Math.min(low + NEAR, lengths[i] - 1);
            if (ranks[i][low] <= wanted[i] && wanted[i] < ranks[i][high]) {
                places[i] = low;
                lengths[i] = high - low;
            }
        }
    }

    /** Returns how many searches go on. */
    private int halve(int count) {
        int unfinished = 0;
        for (int search = 0; search < count; search++) {
            int i = searching[search];
            int half = lengths[i] >> 1;
            // By arithmetic, since a branch here would be mispredicted half the time. Halving keeps the difference in
            // range.
            int isAbove = (int) (((wanted[i] >> 1) - (ranks[i][places[i] + half] >> 1)) >> 63);
            places[i] += half & ~isAbove;
            lengths[i] -= half;
            searching[unfinished] = i;
            unfinished += (1 - lengths[i]) >>> 31;
        }
        return unfinished;
    }

    /** The row at each place is the likeliest match. */
    private void preload(int count) {
        int loaded = 0;
        for (int i = 0; i < count; i++) {
            SortedRows[] parts = sorted[i];
            recentPlaces[slots[i]] = places[i];
            wanted[i] = parts == null ? KeyIndex.NO_MATCH : parts[0].addresses[places[i]];
            loaded += parts == null ? 0 : parts[0].touch(places[i]);
        }
        for (int i = 0; i < count; i++) {
            loaded += wanted[i] == KeyIndex.NO_MATCH ? 0 : index.keys.touch(wanted[i]);
        }
        preloaded = loaded;
    }
}
