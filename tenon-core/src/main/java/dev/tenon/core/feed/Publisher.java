package dev.tenon.core.feed;

import org.jspecify.annotations.Nullable;

/** A connection that writes messages to a broker's topics. Any method may wait until the broker is back. */
public interface Publisher extends AutoCloseable {
    long NO_CHECKPOINT = -1;

    void send(String topic, byte @Nullable [] key, byte[] value);

    /** Returns once the broker has all that was sent. */
    void flush();

    /** Whether what was sent stays hidden until {@link #commit}. */
    default boolean isTransactional() {
        return false;
    }

    /** Shows what was sent, and notes the checkpoint's number with the broker, both or neither. */
    default void commit(long checkpoint) {}

    /** The latest number that {@link #commit} noted. */
    default long committedCheckpoint() {
        return NO_CHECKPOINT;
    }

    @Override
    void close();
}
