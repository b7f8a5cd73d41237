package dev.tenon.core.feed;

/**
 * A place in an input.
 *
 * @param offset the records before it
 * @param digest of those records, where the input might be replaced by another
 */
public record Position(long offset, long digest) {
    public static final Position START = new Position(0, 0);
}
