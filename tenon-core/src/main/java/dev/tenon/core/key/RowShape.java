package dev.tenon.core.key;

/**
 * How many keys and cells each packed row of a buffer has.
 *
 * @param hasOperands whether the last key is never indexed, but holds values for inequalities and windows
 */
public record RowShape(int keyCount, int columnCount, boolean hasOperands) {
    public RowShape(int keyCount, int columnCount) {
        this(keyCount, columnCount, false);
    }

    public int indexedKeys() {
        return keyCount - (hasOperands ? 1 : 0);
    }

    /** For rows that keep one key, their operands if they have any, and that many cells. */
    public RowShape withOneKey(int columns) {
        return new RowShape(hasOperands ? 2 : 1, columns, hasOperands);
    }
}
