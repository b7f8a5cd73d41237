package dev.tenon.spec;

import java.util.Locale;

/** A left column must equal a right column. The modifiers affect the comparison only, never the output. */
public record Criterion(String left, String right, Comparison comparison, boolean trim, boolean ignoreCase)
        implements Condition {
    public static Criterion of(String column) {
        return of(column, column);
    }

    public static Criterion of(String left, String right) {
        return new Criterion(left, right, Comparison.EXACT, false, false);
    }

    public Criterion as(Comparison newComparison) {
        return new Criterion(left, right, newComparison, trim, ignoreCase);
    }

    /** Disregards Unicode spaces at the ends of the values. */
    public Criterion trimmed() {
        return new Criterion(left, right, comparison, true, ignoreCase);
    }

    public Criterion ignoringCase() {
        return new Criterion(left, right, comparison, trim, true);
    }

    /** The criterion as {@code --on} takes it. */
    @Override
    public String toString() {
        return (left.equals(right) ? left : left + "=" + right)
                + (comparison == Comparison.EXACT ? "" : ":" + comparison.name().toLowerCase(Locale.ROOT))
                + (trim ? ":trim" : "")
                + (ignoreCase ? ":nocase" : "");
    }
}
