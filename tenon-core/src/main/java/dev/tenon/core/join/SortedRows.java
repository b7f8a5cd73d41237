package dev.tenon.core.join;

import dev.tenon.core.key.Operands;
import dev.tenon.spec.Keep;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/**
 * Right rows by the rank of one value, and in right order where that is equal. Above them stands a binary tree, in which
 * a node knows the farthest that its rows reach in the pruning test, and the row that {@code --keep first} or {@code
 * last} would prefer.
 */
final class SortedRows {
    static final int ROWS_PER_LEAF = 4;

    /** The ways in which these rows' values can be read, and the one that they are sorted by. */
    final int readings;

    final int reading;

    private final int pruning;
    private final boolean wantsGreater;

    int size;
    long[] ranks;
    long[] addresses;

    /** The one reading under which the reaches hold. */
    int pruningReading;

    int leafCount;
    long[] nodeReaches = new long[0];
    long[] nodeFavourites = new long[0];
    long[] reaches;
    private long[] reachesSoFar = new long[0];

    SortedRows(int readings, int reading, int pruning, boolean wantsGreater, int capacity) {
        this.readings = readings;
        this.reading = reading;
        this.pruning = pruning;
        this.wantsGreater = wantsGreater;
        ranks = new long[capacity];
        addresses = new long[capacity];
        reaches = new long[pruning == RangeIndex.NO_TEST ? 0 : capacity];
    }

    void add(long address, long rank, Operands row) {
        if (size == ranks.length) {
            ranks = Arrays.copyOf(ranks, 2 * size);
            addresses = Arrays.copyOf(addresses, 2 * size);
            reaches = Arrays.copyOf(reaches, 2 * reaches.length);
        }
        if (pruning != RangeIndex.NO_TEST) {
            pruningReading = size == 0 ? Integer.lowestOneBit(row.readings(pruning)) : pruningReading;
            reaches[size] = Integer.lowestOneBit(row.readings(pruning)) == pruningReading ? reach(row) : Long.MAX_VALUE;
        }
        ranks[size] = rank;
        addresses[size++] = address;
    }

    /** A right row can pass the pruning test only if its reach is at least the left row's. */
    long reach(Operands row) {
        return wantsGreater ? row.rank(pruning, pruningReading) : ~row.rank(pruning, pruningReading);
    }

    void finish(Keep keep) {
        int[] order = RankSort.sort(ranks, size);
        if (order != null) {
            addresses = picked(addresses, order);
            reaches = reaches.length == 0 ? reaches : picked(reaches, order);
        }
        leafCount = Integer.highestOneBit(2 * ((size - 1) / ROWS_PER_LEAF) + 1);
        if (pruning != RangeIndex.NO_TEST && !keep.isAsOf()) {
            nodeReaches = tree(reaches, Long.MIN_VALUE, Math::max);
            reachesSoFar = reaches.clone();
            for (int row = 1; row < size; row++) {
                reachesSoFar[row] = Math.max(reaches[row], reachesSoFar[row - 1]);
            }
        }
        if (keep == Keep.FIRST || keep == Keep.LAST) {
            nodeFavourites = keep == Keep.FIRST
                    ? tree(addresses, Long.MAX_VALUE, Math::min)
                    : tree(addresses, Long.MIN_VALUE, Math::max);
        }
    }

    private static long[] picked(long[] values, int[] order) {
        long[] picked = new long[order.length];
        for (int i = 0; i < order.length; i++) {
            picked[i] = values[order[i]];
        }
        return picked;
    }

    private long[] tree(long[] values, long none, LongBinaryOperator better) {
        long[] nodes = new long[2 * leafCount];
        Arrays.fill(nodes, none);
        for (int row = 0; row < size; row++) {
            int leaf = leafCount + row / ROWS_PER_LEAF;
            nodes[leaf] = better.applyAsLong(nodes[leaf], values[row]);
        }
        for (int node = leafCount - 1; node > 0; node--) {
            nodes[node] = better.applyAsLong(nodes[2 * node], nodes[2 * node + 1]);
        }
        return nodes;
    }

    /** The first place whose rank is at least that. The search starts near a guess. */
    int from(long rank, int guess) {
        return gallop(ranks, rank, guess);
    }

    /** The first place whose rank is greater. */
    int after(long rank, int guess) {
        return rank == Long.MAX_VALUE ? size : from(rank + 1, guess);
    }

    /** The first place at which any row reaches that far. */
    int firstReaching(long reach, int guess) {
        return gallop(reachesSoFar, reach, guess);
    }

    /** Loads what pruning needs of a place into the cache. */
    int touch(int place) {
        return reachesSoFar.length == 0 ? 0 : (int) (reaches[place] + reachesSoFar[place]);
    }

    private int gallop(long[] rising, long least, int guess) {
        int low = guess;
        int high = guess;
        for (long step = 1; low > 0 && rising[low - 1] >= least; step *= 2) {
            high = low - 1;
            low = (int) Math.max(0, low - step);
        }
        for (long step = 1; high < size && rising[high] < least; step *= 2) {
            low = high + 1;
            high = (int) Math.min(size, high + step);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            low = rising[middle] < least ? middle + 1 : low;
            high = rising[middle] < least ? high : middle;
        }
        return low;
    }
}
