package dev.tenon.core.rows;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.Cells;

/** Packed rows picked by address, seen as a batch. Filled again for each use. */
public final class PackedBatch implements Batch {

    private final RowShape shape;
    private final int keyCount;
    private final int columnCount;
    private byte[][] slabs = new byte[0][];
    private long[] addresses = new long[0];
    private int rowCount;

    // Cells are found by walking. Resuming the last walk keeps a row's cost linear in its columns.
    private int walkedRow = -1;
    private int walkedColumn;
    private int walkedTo;

    public PackedBatch(RowShape shape) {
        this.shape = shape;
        keyCount = shape.keyCount();
        columnCount = shape.columnCount();
    }

    public void reset(byte[][] newSlabs, long[] newAddresses, int newRowCount) {
        slabs = newSlabs;
        addresses = newAddresses;
        rowCount = newRowCount;
        walkedRow = -1;
    }

    /**
     * Appends the numbers of those rows in the range that have an address, and returns the new count. The loads do not depend on each
     * other, so their cache misses overlap, and the rows are then at hand for whoever copies them.
     */
    public int gatherNumbers(int from, int to, long[] numbers, int countSoFar) {
        int count = countSoFar;

        for (int row = from; row < to; row++) {
            long address = addresses[row];
            if (address != PackedRow.NO_ADDRESS) {
                byte[] slab = slabs[PackedRow.slab(address)];
                int offset = PackedRow.offset(address);
                numbers[count++] = PackedRow.number(slab, offset);
            }
        }

        return count;
    }

    @Override
    public int rowCount() {
        return rowCount;
    }

    @Override
    public void cell(int row, int column, Span into) {
        byte[] slab = slabs[PackedRow.slab(addresses[row])];
        int offset = PackedRow.offset(addresses[row]);
        into.set(slab, start(slab, offset, row, column), start(slab, offset, row, column + 1) - 1);
    }

    @Override
    public void addCells(int row, int from, int to, Bytes out) {
        byte[] slab = slabs[PackedRow.slab(addresses[row])];
        int offset = PackedRow.offset(addresses[row]);
        out.add(slab, start(slab, offset, row, from), start(slab, offset, row, to) - 1);
    }

    private int start(byte[] slab, int offset, int row, int column) {
        if (column == 0) {
            return PackedRow.keyField(slab, offset, keyCount);
        }
        return column == columnCount ? PackedRow.end(slab, offset) + 1 : walk(slab, offset, row, column);
    }

    private int walk(byte[] slab, int offset, int row, int column) {
        if (row != walkedRow || column < walkedColumn) {
            walkedRow = row;
            walkedColumn = 0;
            walkedTo = PackedRow.keyField(slab, offset, keyCount);
        }
        for (int end = PackedRow.end(slab, offset); walkedColumn < column; walkedColumn++) {
            walkedTo = Cells.end(slab, walkedTo, end) + 1;
        }
        return walkedTo;
    }

    @Override
    public Batch share() {
        PackedBatch view = new PackedBatch(shape);
        view.reset(slabs, addresses, rowCount);
        return view;
    }
}
