package dev.tenon.core.key;

import dev.tenon.spec.ColumnType;
import dev.tenon.spec.Comparison;
import dev.tenon.spec.Equality;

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
    public static KeyRule of(Equality equality, ColumnType left, ColumnType right) {
        Comparison comparison = equality.comparison();
        boolean byType = comparison == Comparison.EXACT || comparison == Comparison.AUTO;
        boolean typedNumbers = byType && (left.isNumber() || right.isNumber());
        return new KeyRule(
                typedNumbers || comparison == Comparison.AUTO || comparison == Comparison.NUM,
                comparison == Comparison.TIME || (byType && (hasClock(left) || hasClock(right))),
                byType && (left == ColumnType.BOOLEAN || right == ColumnType.BOOLEAN),
                comparison == Comparison.NUM || comparison == Comparison.TIME,
                comparison != Comparison.STRING,
                equality.trim(),
                equality.ignoreCase());
    }

    /** As {@link #of}, but a value that {@code num} or {@code time} cannot read compares as under {@code exact}. */
    public static KeyRule forgiving(Equality equality, ColumnType left, ColumnType right) {
        KeyRule asked = of(equality, left, right);
        KeyRule exact = of(equality.as(Comparison.EXACT), left, right);
        return !asked.strict
                ? asked
                : new KeyRule(
                        asked.numbers || exact.numbers,
                        asked.times || exact.times,
                        exact.booleans,
                        false,
                        true,
                        asked.trim,
                        asked.ignoreCase);
    }

    private static boolean hasClock(ColumnType type) {
        return type.isTime() || type == ColumnType.TIME;
    }

    /** Whether most values are their own key. */
    public boolean isVerbatim() {
        return !numbers && !times && !booleans && !trim && !ignoreCase;
    }
}
