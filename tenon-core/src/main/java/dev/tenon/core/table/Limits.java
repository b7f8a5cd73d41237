package dev.tenon.core.table;

/** The stated limits. Input past one is refused. */
public final class Limits {
    public static final int RECORD_BYTES = 256 << 20;
    public static final int COLUMNS = 100_000;

    private Limits() {}
}
