package dev.tenon.core.rows;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.Cells;

/** Packed rows picked by address, seen as a batch. Filled again for each use. */
public final class PackedBatch implements Batch {
    private static final int CACHE_LINE = 64;

    private final RowShape shape;
    private final int keyCount;
    private final int columnCount;
    private byte[][] pages = new byte[0][];
    private long[] addresses = new long[0];
    private int rowCount;

    // Cells are found by walking. Resuming the last walk keeps a row's cost linear in its columns.
    private int walkedRow = -1;
    private int walkedColumn;
    private int walkedTo;

    /** Keeps the compiler from dropping loads that are made only to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int preloaded;

    public PackedBatch(RowShape shape) {
        this.shape = shape;
        keyCount = shape.keyCount();
        columnCount = shape.columnCount();
    }

    public void reset(byte[][] newPages, long[] newAddresses, int newRowCount) {
        pages = newPages;
        addresses = newAddresses;
        rowCount = newRowCount;
        walkedRow = -1;
    }

    /**
     * Gathers the numbers of the rows that have an address, and returns how many do. The loads do not depend on each
     * other, so their cache misses overlap, and the rows are then at hand for whoever copies them.
     */
    public int gatherNumbers(long[] numbers) {
        int count = 0;
        int loaded = 0;
        for (int row = 0; row < rowCount; row++) {
            long address = addresses[row];
            if (address != PackedRow.NO_ADDRESS) {
                byte[] page = pages[PackedRow.page(address)];
                int offset = PackedRow.offset(address);
                numbers[count++] = PackedRow.number(page, offset);
                loaded += page[offset + CACHE_LINE - 1];
            }
        }
        preloaded = loaded;
        return count;
    }

    @Override
    public int rowCount() {
        return rowCount;
    }

    @Override
    public void cell(int row, int column, Span into) {
        byte[] page = pages[PackedRow.page(addresses[row])];
        int offset = PackedRow.offset(addresses[row]);
        into.set(page, start(page, offset, row, column), start(page, offset, row, column + 1) - 1);
    }

    @Override
    public void addCells(int row, int from, int to, Bytes out) {
        byte[] page = pages[PackedRow.page(addresses[row])];
        int offset = PackedRow.offset(addresses[row]);
        out.add(page, start(page, offset, row, from), start(page, offset, row, to) - 1);
    }

    private int start(byte[] page, int offset, int row, int column) {
        if (column == 0) {
            return PackedRow.keyField(page, offset, keyCount);
        }
        return column == columnCount ? PackedRow.end(page, offset) + 1 : walk(page, offset, row, column);
    }

    private int walk(byte[] page, int offset, int row, int column) {
        if (row != walkedRow || column < walkedColumn) {
            walkedRow = row;
            walkedColumn = 0;
            walkedTo = PackedRow.keyField(page, offset, keyCount);
        }
        for (int end = PackedRow.end(page, offset); walkedColumn < column; walkedColumn++) {
            walkedTo = Cells.end(page, walkedTo, end) + 1;
        }
        return walkedTo;
    }

    @Override
    public Batch share() {
        PackedBatch view = new PackedBatch(shape);
        view.reset(pages, addresses, rowCount);
        return view;
    }
}
