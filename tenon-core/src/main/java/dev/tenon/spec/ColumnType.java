package dev.tenon.spec;

/** What a column holds according to its format or the {@code types=} option. Never guessed from the values. */
public enum ColumnType {
    TEXT,
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOAT,
    DATE,
    TIMESTAMP;

    public boolean isNumber() {
        return this == INTEGER || this == DECIMAL || this == FLOAT;
    }

    public boolean isTime() {
        return this == DATE || this == TIMESTAMP;
    }
}
