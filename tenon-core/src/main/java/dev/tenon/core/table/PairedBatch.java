package dev.tenon.core.table;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import java.util.Arrays;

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
    private int[] picked = new int[0];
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

    /** Passes on each column that one side alone fills, so that values which are held by column stay so. */
    @Override
    public void gather(int[] rows, int from, int to, int[] columns, ColumnTaker[] takers) {
        if (picked.length < to - from) {
            picked = new int[to - from];
        }
        boolean[] done = new boolean[columns.length];
        for (boolean ofLeft : new boolean[] {true, false}) {
            boolean someLackIt = false;
            boolean someHaveItAlone = false;
            for (int i = from; i < to; i++) {
                picked[i - from] = rows[i] < 0 ? NO_ROW : (ofLeft ? leftRows : rightRows)[rows[i]];
                someLackIt |= picked[i - from] == NO_ROW;
                someHaveItAlone |= rows[i] >= 0 && (ofLeft ? rightRows : leftRows)[rows[i]] == NO_ROW;
            }
            int[] sources = new int[columns.length];
            ColumnTaker[] theirs = new ColumnTaker[columns.length];
            int count = 0;
            for (int i = 0; i < columns.length; i++) {
                sources[count] = projection.soleSource(columns[i], ofLeft, someHaveItAlone, someLackIt);
                if (sources[count] != ColumnRuns.NONE) {
                    done[i] = true;
                    theirs[count++] = takers[i];
                }
            }
            (ofLeft ? left : right).gather(picked, 0, to - from, Arrays.copyOf(sources, count), theirs);
        }
        for (int i = 0; i < columns.length; i++) {
            if (!done[i]) {
                Batch.super.gather(rows, from, to, new int[] {columns[i]}, new ColumnTaker[] {takers[i]});
            }
        }
    }

    @Override
    public int addAsJson(int row, int mostColumns, Schema output, Bytes out) {
        return leftRows[row] == NO_ROW
                ? 0
                : left.addAsJson(
                        leftRows[row], Math.min(mostColumns, columns(row).leadingColumns()), output, out);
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
