package dev.tenon.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row that was added, updated or deleted, with its values as text.
 *
 * @param row its number in the new input, or in the old if it was deleted. The first is 1.
 * @param key its key columns
 * @param cells those that changed, or for a row that was added or deleted, all that have a value
 */
public record Change(Type type, long row, List<Cell> key, List<Cell> cells) {

    /** What became of a row. */
    public enum Type {
        ADDED,
        UPDATED,
        DELETED
    }

    /** A column's value on each side, or null where it has none. A geometry is WKT. */
    public record Cell(
            String column,
            @Nullable String oldValue,
            @Nullable String newValue) {}

    public Change {
        key = List.copyOf(key);
        cells = List.copyOf(cells);
    }
}
