package dev.tenon.core.index;

import dev.tenon.core.key.Keys;

/**
 * One thread's searches in a {@link KeyIndex}. A search waits on memory two or three times: for the slot, the group and
 * the row. Each of those is a loop of its own over a few hundred keys, with loads that do not depend on each other, so
 * that their cache misses overlap. Merging the loops would make them wait one by one.
 */
public final class Prober {
    public static final int KEYS_PER_PASS = 256;

    private final KeyIndex index;
    private final long[] slots;
    private final boolean[] sought = new boolean[KEYS_PER_PASS];
    private final int[] hashes = new int[KEYS_PER_PASS];
    private final int[] positions = new int[KEYS_PER_PASS];
    private final int[] walkers = new int[KEYS_PER_PASS];
    private final long[] candidates = new long[KEYS_PER_PASS];
    private final long[] firstRows = new long[KEYS_PER_PASS];
    private long[] batchMatches = new long[0];
    private final boolean mayFollow;
    private long latestInOrder = KeyIndex.NO_MATCH;

    /** Keeps the compiler from dropping loads that are made only to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int preloaded;

    public Prober(KeyIndex index) {
        this.index = index;
        slots = index.slots;
        mayFollow = !index.hasRepeats() && slots.length > 16 * KEYS_PER_PASS;
    }

    /** Each row's match. The array holds until the next call. */
    public long[] find(Keys keys, int rowCount) {
        if (batchMatches.length < rowCount) {
            batchMatches = new long[rowCount + rowCount / 4];
        }
        for (int from = 0; from < rowCount; from += KEYS_PER_PASS) {
            findSome(keys, from, Math.min(rowCount, from + KEYS_PER_PASS), batchMatches);
        }
        return batchMatches;
    }

    /** The matches of at most {@link #KEYS_PER_PASS} rows. */
    public void findSome(Keys keys, int from, int to, long[] matches) {
        if (latestInOrder != KeyIndex.NO_MATCH) {
            follow(keys, from, to, matches);
            return;
        }
        for (int i = 0; i < to - from; i++) {
            sought[i] = keys.has(from + i);
        }
        search(keys, from, to - from, matches);
        long first = matches[from];
        long middle = matches[(from + to) / 2];
        long last = matches[to - 1];
        if (mayFollow && first < middle && middle < last && last - first < 2L * (to - from) * index.usualRowBytes) {
            latestInOrder = last;
        }
    }

    /** Where both inputs are in one order, the match is mostly the row after the one before, and needs no search. */
    private void follow(Keys keys, int from, int to, long[] matches) {
        long latest = latestInOrder;
        int searches = 0;
        for (int row = from; row < to; row++) {
            long match = keys.has(row) ? index.rowAfter(latest) : KeyIndex.NO_MATCH;
            if (keys.has(row) && (match == KeyIndex.NO_MATCH || !index.rowHasKey(match, keys, row))) {
                match = walk(keys, row, index.hasher.hash(keys, row));
                searches++;
            }
            matches[row] = match;
            latest = match == KeyIndex.NO_MATCH ? latest : match;
        }
        latestInOrder = searches > KEYS_PER_PASS / 8 ? KeyIndex.NO_MATCH : latest;
    }

    /**
     * As {@link #findSome}, for rows that another key has matched. Where keys are unique, a row of those matches that
     * has this key too is the answer, and is in cache already.
     */
    public void findSome(Keys keys, int from, int to, long[] matches, long[] guesses) {
        if (index.hasRepeats()) {
            findSome(keys, from, to, matches);
            return;
        }
        for (int row = from; row < to; row++) {
            long guess = guesses[row];
            sought[row - from] = keys.has(row)
                    && (guess == KeyIndex.NO_MATCH || KeyIndex.isGroup(guess) || !index.rowHasKey(guess, keys, row));
        }
        search(keys, from, to - from, matches);
        for (int row = from; row < to; row++) {
            matches[row] = !sought[row - from] && keys.has(row) ? guesses[row] : matches[row];
        }
    }

    private void search(Keys keys, int first, int count, long[] matches) {
        hash(keys, first, count);
        loadHomeSlots(count);
        followTags(count);
        loadRows(count);
        confirm(keys, first, count, matches);
    }

    private void hash(Keys keys, int first, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = sought[i] ? index.hasher.hash(keys, first + i) : 0;
            positions[i] = index.home(hashes[i]);
        }
    }

    private void loadHomeSlots(int count) {
        for (int i = 0; i < count; i++) {
            candidates[i] = slots[positions[i]];
        }
    }

    /** Moves every key whose slot is another's on by one, in rounds, since one key's walk cannot be predicted. */
    private void followTags(int count) {
        int walking = 0;
        for (int i = 0; i < count; i++) {
            walkers[walking] = i;
            walking += isAnothers(i);
        }
        while (walking > 0) {
            for (int w = 0; w < walking; w++) {
                int i = walkers[w];
                positions[i] = index.next(hashes[i], positions[i]);
                candidates[i] = slots[positions[i]];
            }
            int stillWalking = 0;
            for (int w = 0; w < walking; w++) {
                int i = walkers[w];
                walkers[stillWalking] = i;
                stillWalking += isAnothers(i);
            }
            walking = stillWalking;
        }
    }

    /** 1 if the key's slot is taken and has another tag, and else 0, with no branch. */
    private int isAnothers(int i) {
        long slot = candidates[i];
        long tagDifference = Slots.tag(slot) ^ Slots.tagOfHash(hashes[i]);
        return (int) ((-tagDifference & -Slots.match(slot)) >>> 63);
    }

    private void loadRows(int count) {
        for (int i = 0; i < count; i++) {
            candidates[i] = sought[i] ? Slots.match(candidates[i]) : KeyIndex.NO_MATCH;
            firstRows[i] = index.address(candidates[i], 0);
        }
        int loaded = 0;
        for (int i = 0; i < count; i++) {
            if (firstRows[i] != KeyIndex.NO_MATCH) {
                loaded += index.touch(firstRows[i]);
            }
        }
        preloaded = loaded;
    }

    private void confirm(Keys keys, int first, int count, long[] matches) {
        for (int i = 0; i < count; i++) {
            boolean settled = firstRows[i] == KeyIndex.NO_MATCH || index.rowHasKey(firstRows[i], keys, first + i);
            matches[first + i] = settled ? candidates[i] : walk(keys, first + i, hashes[i]);
        }
    }

    /** The plain search, for the rare key that shares its whole hash with another. */
    private long walk(Keys keys, int row, int hash) {
        int tag = Slots.tagOfHash(hash);
        for (int at = index.home(hash); slots[at] != 0; at = index.next(hash, at)) {
            long match = Slots.match(slots[at]);
            if (Slots.tag(slots[at]) == tag && index.rowHasKey(index.address(match, 0), keys, row)) {
                return match;
            }
        }
        return KeyIndex.NO_MATCH;
    }
}
