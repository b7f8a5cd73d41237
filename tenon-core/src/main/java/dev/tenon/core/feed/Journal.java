package dev.tenon.core.feed;

import java.util.List;

/** Messages that are kept safe until a checkpoint covers them. Their offsets rise by one. */
public interface Journal {
    /** Those after that offset, in order. */
    List<Message> after(long offset);

    /** Returns once they would survive a crash. */
    void append(List<Message> messages);

    /** Says that those up to that offset are no longer needed. */
    void release(long offset);
}
