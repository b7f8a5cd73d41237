package dev.tenon.core.key;

import dev.tenon.spec.ColumnType;
import dev.tenon.spec.Comparison;
import dev.tenon.spec.Criterion;

/**
 * How the values of one pair of columns become key bytes. A value is read in each of the listed ways in turn, and is
 * text if none fits.
 *
 * @param strict whether a value that none fits is rejected instead
 */
public record KeyRule(
        boolean numbers,
        boolean times,
        boolean booleans,
        boolean strict,
        boolean normalise,
        boolean trim,
        boolean ignoreCase) {

    /** Settles the comparison once for the pair, so that both sides are encoded alike. */
    public static KeyRule of(Criterion criterion, ColumnType left, ColumnType right) {
        Comparison comparison = criterion.comparison();
        boolean byType = comparison == Comparison.EXACT || comparison == Comparison.AUTO;
        boolean typedNumbers = byType && (left.isNumber() || right.isNumber());
        return new KeyRule(
                typedNumbers || comparison == Comparison.AUTO || comparison == Comparison.NUM,
                comparison == Comparison.TIME || (byType && (left.isTime() || right.isTime())),
                byType && (left == ColumnType.BOOLEAN || right == ColumnType.BOOLEAN),
                comparison == Comparison.NUM || comparison == Comparison.TIME,
                comparison != Comparison.STRING,
                criterion.trim(),
                criterion.ignoreCase());
    }

    /** Whether most values are their own key. */
    public boolean isVerbatim() {
        return !numbers && !times && !booleans && !trim && !ignoreCase;
    }
}
