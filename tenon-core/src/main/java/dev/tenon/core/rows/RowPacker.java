package dev.tenon.core.rows;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.key.KeyedBatch;
import dev.tenon.core.key.Keys;
import dev.tenon.core.table.ColumnRuns;

/** One thread's packed rows, on their way to a {@link RowBuffer}. */
public final class RowPacker {
    private static final int ENOUGH_BYTES = 1 << 20;

    private final Bytes bytes = new Bytes();
    private int rowStart;
    private int rowCount;

    public Bytes bytes() {
        return bytes;
    }

    public int rowCount() {
        return rowCount;
    }

    /** Whether it holds enough to be worth passing on, for callers whose rows have no other bound. */
    public boolean isFull() {
        return bytes.length() >= ENOUGH_BYTES;
    }

    public void clear() {
        bytes.clear();
        rowCount = 0;
    }

    /** Packs a row with all its keys and the given columns. */
    public void add(KeyedBatch batch, int row, ColumnRuns columns) {
        begin(batch.rowNumber(row));
        for (int key = 0; key < batch.keyCount(); key++) {
            addKey(batch.keys(key), row);
        }
        columns.addCells(batch.rows(), row, bytes);
        end();
    }

    /** Packs every row that is not rejected. */
    public void addAll(KeyedBatch batch, ColumnRuns columns) {
        for (int row = 0; row < batch.rowCount(); row++) {
            if (!batch.isRejected(row)) {
                add(batch, row, columns);
            }
        }
    }

    /** Starts a row. Its keys follow, then its cells by way of {@link #bytes}, then {@link #end}. */
    public void begin(long rowNumber) {
        rowStart = bytes.length();
        Words.set(bytes.reserve(PackedRow.HEADER_BYTES), rowStart + 4, rowNumber);
        bytes.setLength(rowStart + PackedRow.HEADER_BYTES);
    }

    public void addKey(Keys keys, int row) {
        int length = keys.length(row);
        if (!keys.has(row)) {
            bytes.add(PackedRow.NO_KEY);
            return;
        } else if (length < PackedRow.LONG_KEY) {
            bytes.add(length);
        } else {
            bytes.addWord((long) length << 8 | PackedRow.LONG_KEY, 5);
        }
        bytes.addShort(keys.data(), keys.start(row), keys.start(row) + length);
    }

    /** Adds a second row number in the place of a key. */
    public void addNumberKey(long rowNumber) {
        bytes.addWord(rowNumber << 8 | PackedRow.NUMBER_BYTES, 1 + PackedRow.NUMBER_BYTES);
    }

    public void end() {
        byte[] data = bytes.array();
        Words.setInt(data, rowStart, bytes.length() - rowStart);
        rowCount++;
    }

    /** Copies a row that is packed already. */
    public void addPacked(byte[] page, int row) {
        rowStart = bytes.length();
        bytes.add(page, row, PackedRow.end(page, row));
        rowCount++;
    }

    /** Takes back the latest row. Only once in a row. */
    public void removeLast() {
        bytes.setLength(rowStart);
        rowCount--;
    }
}
