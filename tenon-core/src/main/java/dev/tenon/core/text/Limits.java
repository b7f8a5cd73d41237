package dev.tenon.core.text;

import dev.tenon.result.ErrorCode;

/** The stated limits. Input past one is refused. */
public final class Limits {
    public static final int RECORD_BYTES = 256 << 20;
    public static final int COLUMNS = 100_000;
    public static final int NESTING = 1_000;

    private Limits() {}

    public static void checkNesting(int depth, int offset) {
        if (depth > NESTING) {
            throw exceeded(offset, "it is nested deeper than the limit of " + Phrases.number(NESTING) + " levels");
        }
    }

    public static void checkColumns(long count, int offset) {
        if (count > COLUMNS) {
            throw exceeded(offset, "there are more than " + Phrases.number(COLUMNS) + " columns, which is the limit");
        }
    }

    public static void checkRecord(long bytes) {
        if (bytes > RECORD_BYTES) {
            throw exceeded(0, "the record is longer than the limit of " + (RECORD_BYTES >> 20) + " MiB");
        }
    }

    public static Malformed exceeded(int offset, String problem) {
        return new Malformed(offset, ErrorCode.LIMIT_EXCEEDED, problem);
    }
}
