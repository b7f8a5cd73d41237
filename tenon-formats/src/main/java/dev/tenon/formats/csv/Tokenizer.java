package dev.tenon.formats.csv;

import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.Limits;
import dev.tenon.formats.Inlet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records and fields of a chunk that starts at a record, and changes nothing in it. It marks the bytes that
 * might matter, 64 at a time and without branching, and then looks only at those.
 *
 * <p>{@link #bounds} holds, for each record, where each field starts and then where one more would. {@link #records}
 * says where each record's entries begin. Bytes after the last line end make no record.
 */
final class Tokenizer {
    private static final int BLOCK = Long.SIZE;
    /** Short calls get compiled sooner than one long loop would. */
    private static final int BYTES_PER_CALL = 32 * BLOCK;

    private static final int NOT_QUOTED = -1;
    private static final long COMMAS = Words.repeat(Cells.SEPARATOR);
    /** Added to seven bits, this carries into the eighth unless they are CR or less. */
    private static final long PAST_LINE_ENDS = Words.repeat(0x7F - '\r');
    /** Multiplying by this gathers the high bits of eight bytes in the top byte. */
    private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

    int[] bounds = new int[0];
    int[] records = new int[1];
    int recordCount;

    private final Inlet inlet;
    private final byte delimiter;
    private final byte quote;
    private final long delimiters;
    private final long quotes;
    private int entries;
    /** {@link #NOT_QUOTED}, or the last position so far at which a quote does not close the open field. */
    private int openedAt;

    private int quotedLineEnds;
    private long seenBits;
    private boolean needsQuoting;
    private @Nullable Fault fault;

    Tokenizer(Dialect dialect, Inlet inlet) {
        this.inlet = inlet;
        delimiter = dialect.delimiter();
        quote = dialect.quote();
        delimiters = Words.repeat(delimiter);
        quotes = Words.repeat(quote == Dialect.NO_QUOTE ? Cells.QUOTE : quote);
    }

    /** @param whole whether the chunk ends where a record should, so that an open quote is a fault */
    void tokenize(byte[] data, int length, boolean whole) {
        entries = 1;
        recordCount = 0;
        openedAt = NOT_QUOTED;
        quotedLineEnds = 0;
        seenBits = 0;
        needsQuoting = false;
        fault = null;
        makeRoom();
        bounds[0] = 0;
        for (int from = 0; from < length && fault == null; from += BYTES_PER_CALL) {
            scan(data, from, Math.min(length, from + BYTES_PER_CALL), length);
            makeRoom();
            if (entries - records[recordCount] > Limits.COLUMNS + BYTES_PER_CALL) {
                fault = Fault.tooManyColumns(bounds[records[recordCount]]);
            }
        }
        if (whole && openedAt != NOT_QUOTED && fault == null) {
            fault = Fault.unclosedQuote(bounds[entries - 1], inlet);
        }
    }

    private void makeRoom() {
        if (bounds.length < entries + 2 * BYTES_PER_CALL) {
            bounds = Arrays.copyOf(bounds, 2 * entries + 2 * BYTES_PER_CALL);
        }
        if (records.length <= recordCount + BYTES_PER_CALL) {
            records = Arrays.copyOf(records, 2 * recordCount + BYTES_PER_CALL + 1);
        }
    }

    private void scan(byte[] data, int from, int to, int length) {
        int[] starts = bounds;
        int count = entries;
        int opened = openedAt;
        for (int block = from; block < to; block += BLOCK) {
            long marks = marks(data, block) & -1L >>> Math.max(0, block + BLOCK - to);
            for (; marks != 0; marks &= marks - 1) {
                int at = block + Long.numberOfTrailingZeros(marks);
                byte b = data[at];
                if (opened != NOT_QUOTED) {
                    if (b == quote && at > opened) {
                        opened = afterInnerQuote(data, at, starts[count - 1], length);
                    } else if (b == '\n' || (b == '\r' && data[at + 1] != '\n')) {
                        quotedLineEnds++;
                    }
                } else if (b == delimiter) {
                    starts[count++] = at + 1;
                } else if (b == '\n' && at > 0 && data[at - 1] == '\r') {
                    starts[count - 1] = at + 1;
                } else if (b == '\n' || b == '\r') {
                    starts[count++] = at + 1;
                    records[++recordCount] = count;
                    starts[count++] = at + 1;
                } else if (b == quote && at == starts[count - 1]) {
                    opened = at;
                } else if (b == Cells.QUOTE || b == Cells.SEPARATOR) {
                    needsQuoting = true;
                }
            }
        }
        entries = count;
        openedAt = opened;
    }

    /** The new {@link #openedAt} after a quote inside a quoted field. */
    private int afterInnerQuote(byte[] data, int at, int fieldStart, int length) {
        byte next = data[at + 1];
        if (next == delimiter || next == '\n' || next == '\r' || at + 1 == length) {
            return NOT_QUOTED;
        } else if (next == quote) {
            return at + 1;
        }
        fault = Fault.earlier(fault, Fault.textAfterQuote(data, fieldStart, at, length, inlet));
        // Staying in quotes for good means that no later record is reported.
        return Integer.MAX_VALUE;
    }

    /** A bit for each separator, quote, comma or low control character among 64 bytes. */
    private long marks(byte[] data, int block) {
        long marks = 0;
        long seen = 0;
        for (int word = 0; word < 8; word++) {
            long bytes = Words.get(data, block + 8 * word);
            long low = bytes & Words.LOW_BITS;
            long plain = ((low ^ delimiters) + Words.LOW_BITS)
                    & ((low ^ quotes) + Words.LOW_BITS)
                    & ((low ^ COMMAS) + Words.LOW_BITS)
                    & (low + PAST_LINE_ENDS);
            marks |= ((~(plain | bytes) & Words.HIGH_BITS) * GATHER_HIGH_BITS) >>> 56 << (8 * word);
            seen |= bytes;
        }
        seenBits |= seen;
        return marks;
    }

    int fieldCount(int record) {
        return records[record + 1] - records[record] - 1;
    }

    int start(int record, int field) {
        return bounds[records[record] + field];
    }

    Span field(byte[] data, int record, int field, Span into) {
        return into.set(data, start(record, field), start(record, field + 1) - 1);
    }

    /** Whether the fields from that one on are all unquoted and empty. */
    boolean isEmptyFrom(int record, int field) {
        int fields = fieldCount(record);
        return field >= fields || start(record, fields) - start(record, field) == fields - field;
    }

    /** Whether the record is only separators, or is a line of spaces. */
    boolean isEmptyRow(byte[] data, int record) {
        if (fieldCount(record) > 1) {
            return isEmptyFrom(record, 0);
        }
        int at = start(record, 0);
        while (data[at] == ' ' || data[at] == '\t') {
            at++;
        }
        return at + 1 == start(record, 1);
    }

    int lineCount() {
        return recordCount + quotedLineEnds;
    }

    /** May be false for ASCII, on account of the bytes just past the chunk. */
    boolean isAscii() {
        return (seenBits & Words.HIGH_BITS) == 0;
    }

    /** Whether an unquoted field holds a comma or a double quote, so that it is no cell as it stands. */
    boolean needsQuoting() {
        return needsQuoting;
    }

    @Nullable
    Fault fault() {
        return fault;
    }
}
