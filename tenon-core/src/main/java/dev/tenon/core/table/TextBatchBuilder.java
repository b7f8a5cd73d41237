package dev.tenon.core.table;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes a {@link TextBatch} cell by cell. */
public final class TextBatchBuilder {
    private final Bytes data = new Bytes();
    private final Span cell = new Span();
    private int[] bounds = new int[64];
    private int[] rowBounds = new int[16];
    private int entries;
    private int rowCount;

    public void clear() {
        data.clear();
        entries = 0;
        rowCount = 0;
    }

    public void addNull() {
        startCell();
        data.add(Cells.SEPARATOR);
    }

    public void addValue(Span value) {
        startCell();
        Cells.add(value, data);
        data.add(Cells.SEPARATOR);
    }

    public void addCell(Span encoded) {
        startCell();
        data.add(encoded);
        data.add(Cells.SEPARATOR);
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
        startCell();
        if (rowCount + 1 == rowBounds.length) {
            rowBounds = Arrays.copyOf(rowBounds, 2 * rowBounds.length);
        }
        rowBounds[++rowCount] = entries;
    }

    public int rowCount() {
        return rowCount;
    }

    /** The first rows, in arrays of their own. */
    public TextBatch copy(int rows) {
        return new TextBatch(
                Arrays.copyOf(data.array(), data.length() + Words.SLACK),
                Arrays.copyOf(bounds, rowBounds[rows]),
                Arrays.copyOf(rowBounds, rows),
                rows);
    }

    public int byteCount() {
        return data.length();
    }

    /** A view that holds until the builder is cleared. */
    public TextBatch build() {
        return new TextBatch(data.array(), bounds, rowBounds, rowCount);
    }

    private void startCell() {
        if (entries == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * entries);
        }
        bounds[entries++] = data.length();
    }
}
