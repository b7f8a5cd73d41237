package dev.tenon.core.table;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;

/**
 * Rows of cells that lie in one array, such as a chunk of a CSV file as it was read. {@code bounds} holds, for each
 * row, where each cell starts and then where one more would. {@code rowBounds} says where a row's entries begin.
 */
public final class TextBatch implements Batch {
    private final byte[] data;
    private final int[] bounds;
    private final int[] rowBounds;
    private final int rowCount;

    public TextBatch(byte[] data, int[] bounds, int[] rowBounds, int rowCount) {
        this.data = data;
        this.bounds = bounds;
        this.rowBounds = rowBounds;
        this.rowCount = rowCount;
    }

    public byte[] data() {
        return data;
    }

    /** Where a cell starts. It ends one byte before the next column's start. */
    public int start(int row, int column) {
        return bounds[rowBounds[row] + column];
    }

    @Override
    public int rowCount() {
        return rowCount;
    }

    @Override
    public void cell(int row, int column, Span into) {
        int entry = rowBounds[row] + column;
        into.set(data, bounds[entry], bounds[entry + 1] - 1);
    }

    @Override
    public void addCells(int row, int from, int to, Bytes out) {
        int entry = rowBounds[row];
        out.add(data, bounds[entry + from], bounds[entry + to] - 1);
    }
}
