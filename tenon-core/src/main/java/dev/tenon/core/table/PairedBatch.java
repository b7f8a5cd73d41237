package dev.tenon.core.table;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;

/**
 * Output rows that are not yet written: each is a row number in a left batch and one in a right batch, either of
 * which may be absent. No value is copied until a sink asks for it.
 */
public final class PairedBatch implements Batch {
    public static final int NO_ROW = -1;

    private static final Batch EMPTY = new TextBatchBuilder().build();

    private final Projection projection;
    private Batch left = EMPTY;
    private Batch right = EMPTY;
    private int[] leftRows = new int[0];
    private int[] rightRows = new int[0];
    private int rowCount;

    public PairedBatch(Projection projection) {
        this.projection = projection;
    }

    /** Starts again with no rows, and with room for that many. */
    public void reset(Batch newLeft, Batch newRight, int capacity) {
        left = newLeft;
        right = newRight;
        rowCount = 0;
        if (leftRows.length < capacity) {
            leftRows = new int[capacity + capacity / 4];
            rightRows = new int[leftRows.length];
        }
    }

    public void add(int leftRow, int rightRow) {
        leftRows[rowCount] = leftRow;
        rightRows[rowCount++] = rightRow;
    }

    @Override
    public int rowCount() {
        return rowCount;
    }

    @Override
    public void cell(int row, int column, Span into) {
        columns(row).cell(left, leftRows[row], right, rightRows[row], column, into);
    }

    @Override
    public void addCells(int row, int from, int to, Bytes out) {
        columns(row).addCells(left, leftRows[row], right, rightRows[row], from, to, out);
    }

    @Override
    public Batch share() {
        PairedBatch view = new PairedBatch(projection);
        view.reset(left.share(), right.share(), 0);
        view.leftRows = leftRows;
        view.rightRows = rightRows;
        view.rowCount = rowCount;
        return view;
    }

    private ColumnRuns columns(int row) {
        if (rightRows[row] == NO_ROW) {
            return projection.leftOnly();
        }
        return leftRows[row] == NO_ROW ? projection.rightOnly() : projection.pair();
    }
}
