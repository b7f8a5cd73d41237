package dev.tenon.spec;

/**
 * A combine, apart from its inputs and outputs.
 *
 * @param allowIncomplete whether to go on when an input ends early, with nulls for its fields
 */
public record CombineSpec(boolean allowIncomplete) {
    public static final CombineSpec DEFAULT = new CombineSpec(false);
}
