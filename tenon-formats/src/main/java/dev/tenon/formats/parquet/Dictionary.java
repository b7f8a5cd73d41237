package dev.tenon.formats.parquet;

import dev.tenon.core.bytes.Hashing;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.table.Vector;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The distinct values of one column chunk, numbered as they come. */
final class Dictionary {
    private static final int UNKNOWN = -1;
    private static final int MOST_SMALL = (1 << 16) - 1;

    private final boolean numeric;
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final Vector entries = new Vector();
    private final Span value = new Span();
    private final Span entry = new Span();

    /** For each slot, a number or a hash of bytes, and the entry's number plus one. */
    private long[] keys = new long[16];

    private int[] numbers = new int[16];

    /** The same numbers for small integers, by value, which most codes and counts are. */
    private int[] small = new int[0];

    /** An input's dictionary, and the numbers here of those of its entries that have come. */
    private @Nullable Vector source;

    private int[] translations = new int[0];

    Dictionary(LeafType leaf) {
        numeric = leaf.isNumeric();
        entries.reset(leaf.storedKind(), 0);
    }

    Vector entries() {
        return entries;
    }

    void clear() {
        entries.reset(entries.kind(), 0);
        Arrays.fill(numbers, 0);
        Arrays.fill(small, 0);
        source = null;
    }

    /** Appends the number of each value that is not null, and returns the new count. */
    int addAll(Vector values, int[] out, int countSoFar) {
        Vector theirs = values.dictionary();
        if (theirs != null && theirs != source) {
            source = theirs;
            translations = translations.length < theirs.size() ? new int[theirs.size()] : translations;
            Arrays.fill(translations, 0, theirs.size(), UNKNOWN);
        }
        return numeric
                ? addNumbers(values, out, countSoFar)
                : theirs != null ? translate(values, out, countSoFar) : addBytes(values, out, countSoFar);
    }

    private int addNumbers(Vector values, int[] out, int from) {
        long[] bits = values.values();
        int count = from;
        for (int i = 0; i < values.size(); i++) {
            if (!values.isNull(i)) {
                int known = bits[i] >= 0 && bits[i] < small.length ? small[(int) bits[i]] : 0;
                out[count++] = known != 0 ? known - 1 : numberOf(bits[i]);
            }
        }
        return count;
    }

    private int numberOf(long bits) {
        int slot = home(bits);
        while (numbers[slot] != 0 && keys[slot] != bits) {
            slot = (slot + 1) & (keys.length - 1);
        }
        if (numbers[slot] == 0 && bits >= 0 && bits < MOST_SMALL) {
            small = bits < small.length ? small : Arrays.copyOf(small, 2 * Integer.highestOneBit((int) bits + 1));
            small[(int) bits] = entries.size() + 1;
        }
        return numbers[slot] != 0 ? numbers[slot] - 1 : insert(slot, bits);
    }

    private int translate(Vector values, int[] out, int from) {
        long[] theirNumbers = values.values();
        int count = from;
        for (int i = 0; i < values.size(); i++) {
            if (!values.isNull(i)) {
                int theirs = (int) theirNumbers[i];
                if (translations[theirs] == UNKNOWN) {
                    translations[theirs] = numberOf(values.content(i, value));
                }
                out[count++] = translations[theirs];
            }
        }
        return count;
    }

    private int addBytes(Vector values, int[] out, int from) {
        int count = from;
        for (int i = 0; i < values.size(); i++) {
            if (!values.isNull(i)) {
                out[count++] = numberOf(values.content(i, value));
            }
        }
        return count;
    }

    /** Up to seven bytes are their own key, with their length, and so need no second look. */
    private int numberOf(Span bytes) {
        boolean isShort = bytes.length() < Long.BYTES;
        long key = isShort
                ? (Words.get(bytes.data, bytes.from) & ((1L << (8 * bytes.length())) - 1))
                        | ((long) bytes.length() << 56)
                : Hashing.state(seed, bytes.data, bytes.from, bytes.length()) | Long.MIN_VALUE;
        int slot = home(key);
        while (numbers[slot] != 0
                && !(keys[slot] == key
                        && (isShort || entries.content(numbers[slot] - 1, entry).sameBytes(bytes)))) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return numbers[slot] != 0 ? numbers[slot] - 1 : insert(slot, key);
    }

    private int home(long key) {
        return (int) Hashing.mix(key ^ seed) & (keys.length - 1);
    }

    private int insert(int slot, long key) {
        if (numeric) {
            entries.add(key);
        } else {
            entries.add(value);
        }
        keys[slot] = key;
        numbers[slot] = entries.size();
        if (entries.size() > keys.length / 4) {
            grow();
        }
        return entries.size() - 1;
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldNumbers = numbers;
        keys = new long[2 * oldKeys.length];
        numbers = new int[keys.length];
        for (int old = 0; old < oldKeys.length; old++) {
            if (oldNumbers[old] != 0) {
                int slot = home(oldKeys[old]);
                while (numbers[slot] != 0) {
                    slot = (slot + 1) & (keys.length - 1);
                }
                keys[slot] = oldKeys[old];
                numbers[slot] = oldNumbers[old];
            }
        }
    }
}
