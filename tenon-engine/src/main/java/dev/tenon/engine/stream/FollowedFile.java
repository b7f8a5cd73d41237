package dev.tenon.engine.stream;

import dev.tenon.core.text.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file that is waited on at its end. It ends only once its name stands for another file, or it has been cut short or written over. */
final class FollowedFile extends InputStream {
    static final long POLL_MILLIS = 20;

    private static final int MARK_BYTES = 4_096;

    private final Path path;
    private final FileChannel file;
    private final @Nullable Object identity;
    private final Runnable atEnd;

    /** The first and the latest bytes that were read. If the file no longer has them, it was written over. */
    private byte[] head = {};

    private byte[] tail = {};

    FollowedFile(Path path, Runnable atEnd) throws IOException {
        this.path = path;
        this.atEnd = atEnd;
        identity = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        file = FileChannel.open(path);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        // It is asked first, so that the last bytes written to a file that was rotated are still read.
        for (boolean isOver = false; ; isOver = isOver()) {
            long position = file.position();
            int count = file.read(ByteBuffer.wrap(into, from, length));
            if (!hasAt(0, head) || !hasAt(position - tail.length, tail)) {
                return -1;
            } else if (count >= 0) {
                mark(into, from, count);
                return count;
            } else if (isOver) {
                return -1;
            }
            atEnd.run();
            pause();
        }
    }

    private boolean hasAt(long position, byte[] expected) throws IOException {
        ByteBuffer found = ByteBuffer.allocate(expected.length);
        file.read(found, position);
        return found.flip().equals(ByteBuffer.wrap(expected));
    }

    private void mark(byte[] data, int from, int count) {
        int added = Math.min(count, MARK_BYTES);
        int kept = Math.min(tail.length, MARK_BYTES - added);
        tail = ByteBuffer.allocate(kept + added)
                .put(tail, tail.length - kept, kept)
                .put(data, from + count - added, added)
                .array();
        if (head.length == 0) {
            head = Arrays.copyOfRange(data, from, from + added);
        }
    }

    private boolean isOver() throws IOException {
        try {
            return !Objects.equals(
                    identity,
                    Files.readAttributes(path, BasicFileAttributes.class).fileKey());
        } catch (NoSuchFileException betweenTwoFiles) {
            return false;
        }
    }

    static void pause() {
        try {
            Thread.sleep(POLL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
