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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file that is waited on at its end. It ends only once its name stands for another file, or it has been cut short. */
final class FollowedFile extends InputStream {
    static final long POLL_MILLIS = 20;

    private final Path path;
    private final FileChannel file;
    private final @Nullable Object identity;
    private final Runnable atEnd;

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
            int count = file.read(ByteBuffer.wrap(into, from, length));
            if (count >= 0 || isOver) {
                return count;
            }
            atEnd.run();
            pause();
        }
    }

    private boolean isOver() throws IOException {
        try {
            return file.size() < file.position()
                    || !Objects.equals(
                            identity,
                            Files.readAttributes(path, BasicFileAttributes.class)
                                    .fileKey());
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
