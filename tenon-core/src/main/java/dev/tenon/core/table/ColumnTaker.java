package dev.tenon.core.table;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;

/** Takes one column's values in order, as cells, or many at once where they are held as a vector. */
public interface ColumnTaker {
    /** May move the span. */
    void addCell(Span cell);

    /** A negative row is null. */
    default void addAll(Vector values, int[] rows, int from, int to) {
        Bytes bytes = new Bytes();
        Span cell = new Span();
        for (int i = from; i < to; i++) {
            bytes.clear();
            if (rows[i] >= 0) {
                values.addCell(rows[i], bytes);
            }
            addCell(cell.set(bytes));
        }
    }
}
