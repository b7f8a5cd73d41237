package dev.tenon.core.table;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;

/**
 * Some rows of a table, as a view of memory that its maker will use again. Whoever wants to keep a row copies it.
 * Values are {@link Cells}.
 */
public interface Batch {
    int rowCount();

    /** Points the span at one cell. */
    void cell(int row, int column, Span into);

    /** Appends the cells of columns {@code from} up to {@code to}, with separators between them. */
    void addCells(int row, int from, int to, Bytes out);

    /** The same rows, for another thread to read at the same time. */
    Batch share();
}
