package dev.tenon.engine.stream;

import dev.tenon.core.bytes.Span;
import dev.tenon.core.feed.Journal;
import dev.tenon.core.feed.Message;
import dev.tenon.core.text.Failures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A journal in the state's folder. An entry is its offset, time, length and bytes, and then their CRC-32. */
final class FileJournal implements Journal {
    private static final int HEADER_BYTES = 2 * Long.BYTES + Integer.BYTES;
    private static final long LARGEST_STALE_FILE = 4 << 20;

    private final StateFolder state;
    private final Path file;
    private final Deque<Message> needed = new ArrayDeque<>();

    FileJournal(StateFolder state, String side) {
        this.state = state;
        file = state.file("journal-" + side);
    }

    @Override
    public List<Message> after(long offset) {
        try {
            byte[] data = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
            ByteBuffer entries = ByteBuffer.wrap(data);
            for (Message message; (message = read(entries, data)) != null; ) {
                if (message.next().offset() > offset) {
                    needed.add(message);
                }
            }
            rewrite();
            return List.copyOf(needed);
        } catch (IOException e) {
            throw Failures.io("read " + file, e);
        }
    }

    /** Null at the end, or at an entry that a crash cut short, which was then never acknowledged. */
    private static @Nullable Message read(ByteBuffer entries, byte[] data) {
        int start = entries.position();
        int length = entries.remaining() < HEADER_BYTES ? -1 : entries.getInt(start + 2 * Long.BYTES);
        if (length < 0
                || length > entries.remaining() - HEADER_BYTES - Integer.BYTES
                || entries.getInt(start + HEADER_BYTES + length) != checksum(data, start, HEADER_BYTES + length)) {
            return null;
        }
        entries.position(start + HEADER_BYTES + length + Integer.BYTES);
        byte[] value = Arrays.copyOfRange(data, start + HEADER_BYTES, start + HEADER_BYTES + length);
        return Message.live(value, null, entries.getLong(start + Long.BYTES), entries.getLong(start));
    }

    private static int checksum(byte[] data, int from, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(data, from, length);
        return (int) checksum.getValue();
    }

    private static byte[] entries(Collection<Message> messages) {
        ByteBuffer entries = ByteBuffer.allocate(messages.stream()
                .mapToInt(message -> HEADER_BYTES + message.bytes().length() + Integer.BYTES)
                .sum());
        for (Message message : messages) {
            int start = entries.position();
            Span bytes = message.bytes();
            entries.putLong(message.next().offset())
                    .putLong(message.ticks())
                    .putInt(bytes.length())
                    .put(bytes.data, bytes.from, bytes.length());
            entries.putInt(checksum(entries.array(), start, entries.position() - start));
        }
        return entries.array();
    }

    @Override
    public void append(List<Message> messages) {
        try {
            Files.write(file, entries(messages), StandardOpenOption.APPEND, StandardOpenOption.DSYNC);
            needed.addAll(messages);
        } catch (IOException e) {
            throw Failures.io("write " + file, e);
        }
    }

    @Override
    public void release(long offset) {
        needed.removeIf(message -> message.next().offset() <= offset);
        try {
            if (Files.size(file) > LARGEST_STALE_FILE) {
                rewrite();
            }
        } catch (IOException e) {
            throw Failures.io("write " + file, e);
        }
    }

    private void rewrite() throws IOException {
        state.replace(file, out -> out.write(entries(needed)));
    }
}
