package dev.tenon.spec;

/** Which of a left row's matches are kept. */
public enum Keep {
    ALL,
    /** By the order of the right input. */
    FIRST,
    LAST,
    /** The latest that is not after the left row's time. Of several at one time, the first. */
    PREVIOUS,
    /** The earliest that is not before it. */
    NEXT,
    /** The nearest in time, and the earlier on a tie. */
    NEAREST;

    /**
     * Whether it chooses by time.
     *
     * @hidden
     */
    public boolean isAsOf() {
        return this == PREVIOUS || this == NEXT || this == NEAREST;
    }
}
