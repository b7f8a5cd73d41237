package dev.tenon.core.table;

/** Where each output column comes from, for a row that has both sides and for one that has only one. */
public record Projection(ColumnRuns pair, ColumnRuns leftOnly, ColumnRuns rightOnly) {
    /** For rows that all have the same sides. */
    public static Projection of(ColumnRuns columns) {
        return new Projection(columns, columns, columns);
    }
}
