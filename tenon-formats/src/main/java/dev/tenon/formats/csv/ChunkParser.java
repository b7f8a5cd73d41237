package dev.tenon.formats.csv;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Utf8;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.TextBatch;
import dev.tenon.core.table.TextBatchBuilder;
import dev.tenon.formats.Inlet;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way from a chunk to a batch. It drops empty rows and checks the rest. A chunk whose fields are cells
 * already becomes the batch as it lies; any other is written again.
 */
final class ChunkParser {
    private static final int RECORDS_NEAR_TOP = 10;

    private final Inlet inlet;
    private final Dialect dialect;
    private final int columns;
    private final boolean padRows;
    private final boolean keepsEmptyRows;
    private final @Nullable Span nullText;
    private final Tokenizer tokens;
    private final TypeChecker types;

    private final TextBatchBuilder rewritten = new TextBatchBuilder();
    private final Span field = new Span();
    private final Bytes unquoted = new Bytes();

    private int rowCount;
    private int keptEmptyRows;
    private boolean hasShortRows;
    private @Nullable Fault fault;

    ChunkParser(Inlet inlet, Dialect dialect, Schema schema, ReadOptions options) {
        this.inlet = inlet;
        this.dialect = dialect;
        columns = schema.size();
        padRows = options.padRows();
        keepsEmptyRows = keepsEmptyRows(inlet, schema);
        nullText = options.nullText() == null ? null : Span.of(options.nullText());
        tokens = new Tokenizer(dialect, inlet);
        types = new TypeChecker(schema);
    }

    /** The chunk's rows, or none if it has a {@link #fault}. */
    Batch parse(Bytes chunk, boolean isFirst) {
        byte[] data = chunk.array();
        tokens.tokenize(data, chunk.length(), true);
        int invalid = tokens.isAscii() ? -1 : Utf8.firstInvalid(data, 0, chunk.length());
        fault = Fault.earlier(invalid < 0 ? null : Fault.notUtf8(data, invalid, inlet), tokens.fault());
        fault = Fault.earlier(fault, selectRows(data, isFirst));
        if (fault == null) {
            Batch batch = isCellsAlready() ? inPlace(data) : rewrite(data);
            fault = types.check(batch, this::offset);
            if (fault == null) {
                return batch;
            }
        }
        return new TextBatchBuilder().build();
    }

    /** Moves the records that are rows to the front of the tokenizer's arrays. */
    private @Nullable Fault selectRows(byte[] data, boolean isFirst) {
        int from = 0;
        int to = tokens.recordCount;
        while (keepsEmptyRows && isFirst && from < to && isBlank(data, from)) {
            from++;
        }
        while (keepsEmptyRows && from < to && isBlank(data, to - 1)) {
            to--;
        }
        rowCount = 0;
        hasShortRows = false;
        keptEmptyRows = 0;
        for (int record = from; record < to; record++) {
            if (rowCount == record) {
                record = firstIrregular(record, to);
                rowCount = record;
            }
            if (record < to && isEmptyRow(data, record)) {
                keepAsNulls(record);
            } else if (record < to) {
                int fields = tokens.fieldCounts[record];
                if (fields < columns ? !padRows : !tokens.isEmptyAfter(data, record, columns)) {
                    field.set(data, tokens.starts[record], tokens.ends[record]);
                    return Fault.ragged(field, fields, columns, isFirst && record < RECORDS_NEAR_TOP, inlet);
                }
                hasShortRows |= fields < columns;
                tokens.starts[rowCount] = tokens.starts[record];
                tokens.ends[rowCount++] = tokens.ends[record] - Math.max(0, fields - columns);
            }
        }
        return null;
    }

    /** Between data rows. With one column a blank line is a null, and to some jobs any row's position matters. */
    static boolean keepsEmptyRows(Inlet inlet, Schema schema) {
        return schema.size() == 1 || inlet.context().purpose().keepsEmptyRows();
    }

    private boolean isBlank(byte[] data, int record) {
        return tokens.isOnlySeparators(record) || isEmptyRow(data, record);
    }

    private void keepAsNulls(int record) {
        if (inlet.context().purpose().keepsEmptyRows()) {
            keptEmptyRows++;
            hasShortRows = true;
            tokens.starts[rowCount] = tokens.starts[record];
            tokens.ends[rowCount] = tokens.starts[rowCount] - 1;
            rowCount++;
        }
    }

    private int firstIrregular(int from, int to) {
        int record = from;
        while (record < to && tokens.fieldCounts[record] == columns && !tokens.isOnlySeparators(record)) {
            record++;
        }
        return record;
    }

    private boolean isEmptyRow(byte[] data, int record) {
        return (columns > 1 || tokens.fieldCounts[record] > 1) && tokens.isEmptyRow(data, record);
    }

    private boolean isCellsAlready() {
        boolean usualQuote = dialect.quote() == Cells.QUOTE || dialect.quote() == Dialect.NO_QUOTE;
        return usualQuote && !tokens.needsQuoting() && !hasShortRows && nullText == null;
    }

    private Batch inPlace(byte[] data) {
        int words = rowCount == 0 ? 0 : (tokens.ends[rowCount - 1] >>> 6) + 1;
        for (int word = 0; dialect.delimiter() != Cells.SEPARATOR && word < words; word++) {
            useCommas(data, word);
        }
        TextBatch.Outline outline =
                new TextBatch.Outline(tokens.fieldEnds, tokens.starts, tokens.ends, rowCount, columns);
        return new TextBatch(data, outline, tokens.isAscii() && !tokens.hasQuotes());
    }

    private void useCommas(byte[] data, int word) {
        for (long rest = tokens.fieldEnds[word]; rest != 0; rest &= rest - 1) {
            int at = (word << 6) + Long.numberOfTrailingZeros(rest);
            data[at] = data[at] == dialect.delimiter() ? Cells.SEPARATOR : data[at];
        }
    }

    private Batch rewrite(byte[] data) {
        rewritten.clear();
        for (int row = 0; row < rowCount; row++) {
            rewriteRow(data, row);
        }
        return rewritten.build();
    }

    private void rewriteRow(byte[] data, int row) {
        int at = tokens.starts[row];
        for (int column = 0; column < columns; column++) {
            boolean pastEnd = at > tokens.ends[row];
            at = pastEnd ? at : tokens.field(data, at, field).to + 1;
            if (pastEnd || field.isEmpty() || isNullText()) {
                rewritten.addNull();
            } else if (dialect.quote() == Cells.QUOTE && data[field.from] == Cells.QUOTE) {
                rewritten.addCell(field);
            } else {
                Cells.decode(field, dialect.quote(), unquoted);
                rewritten.addValue(field);
            }
        }
        rewritten.endRow();
    }

    private boolean isNullText() {
        return nullText != null && nullText.sameBytes(field);
    }

    /** Where a row starts in the chunk. */
    int offset(int row) {
        return tokens.starts[row];
    }

    int lineCount() {
        return tokens.lineCount();
    }

    int keptEmptyRows() {
        return keptEmptyRows;
    }

    int emptyRows() {
        return tokens.recordCount - rowCount;
    }

    @Nullable
    Fault fault() {
        return fault;
    }
}
