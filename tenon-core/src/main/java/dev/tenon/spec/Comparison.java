package dev.tenon.spec;

/** When two values count as equal. */
public enum Comparison {
    /** The same text, or the same value where either column is typed as a number, time or boolean. */
    EXACT,
    /** Identical text forms, with no Unicode normalisation. */
    STRING,
    /** The same number where both read as numbers, and otherwise as {@link #EXACT}. */
    AUTO,
    /** The same number. A row with any other key is rejected. */
    NUM,
    /** The same instant. A row with any other key is rejected. */
    TIME
}
