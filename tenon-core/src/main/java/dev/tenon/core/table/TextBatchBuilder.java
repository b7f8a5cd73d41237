package dev.tenon.core.table;

import dev.tenon.core.bytes.Bitmaps;
import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes a {@link TextBatch} cell by cell. */
public final class TextBatchBuilder {
    private final Bytes data = new Bytes();
    private final Span cell = new Span();
    private long[] cellEnds = new long[Bitmaps.wordsFor(0)];
    private int[] rowStarts = new int[4];
    private int[] rowEnds = new int[4];
    private int rowCount;
    private int cellCount;

    public void clear() {
        Arrays.fill(cellEnds, 0, Bitmaps.wordsFor(data.length()), 0);
        data.clear();
        rowCount = 0;
        cellCount = 0;
    }

    public void addNull() {
        endCell();
    }

    public void addValue(Span value) {
        Cells.add(value, data);
        endCell();
    }

    public void addCell(Span encoded) {
        data.add(encoded);
        endCell();
    }

    public void addText(@Nullable String value) {
        if (value == null) {
            addNull();
        } else {
            addValue(Span.of(value));
        }
    }

    /** Adds a whole row from its run of cells. */
    public void addRow(Span cells) {
        for (int from = cells.from, to; from <= cells.to; from = to + 1) {
            to = Cells.end(cells.data, from, cells.to);
            addCell(cell.set(cells.data, from, to));
        }
        endRow();
    }

    public void endRow() {
        if (rowCount + 1 == rowStarts.length) {
            rowStarts = Arrays.copyOf(rowStarts, 2 * rowStarts.length);
            rowEnds = Arrays.copyOf(rowEnds, rowStarts.length);
        }
        rowEnds[rowCount] = data.length() - 1;
        rowStarts[++rowCount] = data.length();
    }

    private void endCell() {
        int at = data.length();
        data.add(Cells.SEPARATOR);
        if (cellEnds.length < Bitmaps.wordsFor(at + 1)) {
            cellEnds = Arrays.copyOf(cellEnds, 2 * Bitmaps.wordsFor(at));
        }
        cellEnds[at >>> 6] |= 1L << at;
        cellCount++;
    }

    public int rowCount() {
        return rowCount;
    }

    public int byteCount() {
        return data.length();
    }

    /** A view that holds until the builder is cleared. */
    public TextBatch build() {
        return new TextBatch(
                data.array(), new TextBatch.Outline(cellEnds, rowStarts, rowEnds, rowCount, columnCount()), false);
    }

    /** The first rows, in arrays of their own. */
    public TextBatch copy(int rows) {
        int length = rowStarts[rows];
        TextBatch.Outline outline = new TextBatch.Outline(
                Arrays.copyOf(cellEnds, Bitmaps.wordsFor(length)),
                Arrays.copyOf(rowStarts, rows),
                Arrays.copyOf(rowEnds, rows),
                rows,
                columnCount());
        return new TextBatch(Arrays.copyOf(data.array(), length + Words.SLACK), outline, false);
    }

    private int columnCount() {
        return cellCount / Math.max(1, rowCount);
    }
}
