package dev.tenon.spec;

/** A left column must equal a right column. */
public record Criterion(String left, String right, Equality equality) implements Condition {

    public static Criterion of(String column) {
        return of(column, column);
    }

    public static Criterion of(String left, String right) {
        return new Criterion(left, right, Equality.EXACT);
    }

    public Criterion with(Equality newEquality) {
        return new Criterion(left, right, newEquality);
    }

    public Criterion as(Comparison comparison) {
        return with(equality.as(comparison));
    }

    /** Disregards Unicode spaces at the ends of the values. */
    public Criterion trimmed() {
        return with(equality.trimmed());
    }

    public Criterion ignoringCase() {
        return with(equality.ignoringCase());
    }

    /** The criterion as {@code --on} takes it. */
    @Override
    public String toString() {
        return (left.equals(right) ? left : left + "=" + right) + (":" + equality).replace(":exact", "");
    }
}
