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

    /** The first place whose rank is at least that. */
    int from(long rank) {
        int low = 0;
        for (int length = size; length > 1; length -= length / 2) {
            low = ranks[low + length / 2 - 1] < rank ? low + length / 2 : low;
        }
        return ranks[low] < rank ? low + 1 : low;
    }

    /** The first place whose rank is greater. */
    int after(long rank) {
        return rank == Long.MAX_VALUE ? size : from(rank + 1);
    }
}
