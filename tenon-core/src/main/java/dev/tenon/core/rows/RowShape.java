package dev.tenon.core.rows;

/** How many keys and cells each packed row of a buffer has. */
public record RowShape(int keyCount, int columnCount) {}
