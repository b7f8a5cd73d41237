package dev.tenon.formats.csv;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.TextBatch;
import dev.tenon.core.table.TextBatchBuilder;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.Utf8Checker;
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
    private final @Nullable Span nullText;
    private final Tokenizer tokens;
    private final TypeChecker types;
    private final Utf8Checker utf8 = new Utf8Checker();
    private final TextBatchBuilder rewritten = new TextBatchBuilder();
    private final Span field = new Span();
    private final Bytes unquoted = new Bytes();
    private int[] rowRecords = new int[0];
    private int[] rowBounds = new int[0];
    private int rowCount;
    private boolean hasShortRows;
    private @Nullable Fault fault;

    ChunkParser(Inlet inlet, Dialect dialect, Schema schema, ReadOptions options) {
        this.inlet = inlet;
        this.dialect = dialect;
        columns = schema.size();
        padRows = options.padRows();
        nullText = options.nullText() == null ? null : Span.of(options.nullText());
        tokens = new Tokenizer(dialect, inlet);
        types = new TypeChecker(schema);
    }

    /** The chunk's rows, or none if it has a {@link #fault}. */
    Batch parse(Bytes chunk, boolean isFirst) {
        byte[] data = chunk.array();
        tokens.tokenize(data, chunk.length(), true);
        int invalid = tokens.isAscii() ? -1 : utf8.firstInvalid(data, 0, chunk.length());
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

    private @Nullable Fault selectRows(byte[] data, boolean isFirst) {
        if (rowRecords.length < tokens.recordCount) {
            rowRecords = new int[tokens.recordCount + tokens.recordCount / 4];
            rowBounds = new int[rowRecords.length];
        }
        int from = 0;
        int to = tokens.recordCount;
        // With one column a blank line is a null, but only between data rows.
        while (columns == 1 && isFirst && from < to && tokens.isEmptyFrom(from, 0)) {
            from++;
        }
        while (columns == 1 && from < to && tokens.isEmptyFrom(to - 1, 0)) {
            to--;
        }
        int rows = 0;
        hasShortRows = false;
        for (int record = from; record < to; record++) {
            int fields = tokens.fieldCount(record);
            if (columns == 1 ? fields > 1 && tokens.isEmptyFrom(record, 0) : tokens.isEmptyRow(data, record)) {
                continue;
            }
            if (fields != columns) {
                if (fields < columns ? !padRows : !tokens.isEmptyFrom(record, columns)) {
                    field.set(data, tokens.start(record, 0), tokens.start(record, fields) - 1);
                    return Fault.ragged(field, fields, columns, isFirst && record < RECORDS_NEAR_TOP, inlet);
                }
                hasShortRows |= fields < columns;
            }
            rowRecords[rows] = record;
            rowBounds[rows++] = tokens.records[record];
        }
        rowCount = rows;
        return null;
    }

    private boolean isCellsAlready() {
        boolean usualQuote = dialect.quote() == Cells.QUOTE || dialect.quote() == Dialect.NO_QUOTE;
        return usualQuote && !tokens.needsQuoting() && !hasShortRows && nullText == null;
    }

    private Batch inPlace(byte[] data) {
        int[] bounds = tokens.bounds;
        for (int row = 0; dialect.delimiter() != Cells.SEPARATOR && row < rowCount; row++) {
            for (int entry = rowBounds[row] + 1; entry < rowBounds[row] + columns; entry++) {
                data[bounds[entry] - 1] = Cells.SEPARATOR;
            }
        }
        return new TextBatch(data, bounds, rowBounds, rowCount);
    }

    private Batch rewrite(byte[] data) {
        rewritten.clear();
        for (int row = 0; row < rowCount; row++) {
            rewriteRow(data, rowRecords[row]);
        }
        return rewritten.build();
    }

    private void rewriteRow(byte[] data, int record) {
        int fields = tokens.fieldCount(record);
        for (int column = 0; column < columns; column++) {
            if (column >= fields || tokens.field(data, record, column, field).isEmpty() || isNullText()) {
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
        return tokens.start(rowRecords[row], 0);
    }

    int lineCount() {
        return tokens.lineCount();
    }

    int emptyRows() {
        return tokens.recordCount - rowCount;
    }

    @Nullable
    Fault fault() {
        return fault;
    }
}
