package dev.tenon.core.feed;

import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Words;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record as an input delivers it.
 *
 * @param bytes JSON, a run of cells, or for a bad record its text
 * @param key a broker's key for it
 * @param ticks a broker's time for it, or {@link #NO_TIME}
 * @param next where its lane goes on after it
 * @param members of a set
 * @param problem of a bad record
 */
public record Message(
        Form form,
        Span bytes,
        byte @Nullable [] key,
        long ticks,
        Position next,
        List<Message> members,
        String problem) {
    public static final long NO_TIME = Long.MIN_VALUE;

    /** What its bytes are. */
    public enum Form {
        /** An object or an array of objects, from a file that is being loaded. */
        JSON,
        /** The same, as a change to what came before. */
        LIVE_JSON,
        CELLS,
        /** The end of the context record that had its key. */
        TOMBSTONE,
        /** A whole new context. */
        SET,
        BAD
    }

    public static Message of(Form form, Span bytes, Position next) {
        return new Message(form, bytes, null, NO_TIME, next, List.of(), "");
    }

    /** From a broker. With no value it is a tombstone. */
    public static Message live(byte @Nullable [] value, byte @Nullable [] key, long ticks, long nextOffset) {
        Span bytes = value == null
                ? new Span()
                : new Span().set(Arrays.copyOf(value, value.length + Words.SLACK), 0, value.length);
        return new Message(
                bytes.isEmpty() ? Form.TOMBSTONE : Form.LIVE_JSON,
                bytes,
                key,
                ticks,
                new Position(nextOffset, 0),
                List.of(),
                "");
    }

    public static Message bad(Span raw, String problem, Position next) {
        return new Message(Form.BAD, raw, null, NO_TIME, next, List.of(), problem);
    }

    public static Message set(List<Message> members, Position next) {
        return new Message(Form.SET, new Span(), null, NO_TIME, next, members, "");
    }
}
