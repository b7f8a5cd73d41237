package dev.tenon.formats;

import dev.tenon.core.table.Source;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/**
 * One file or stream to read.
 *
 * @param name what messages call it
 * @param location as the user gave it, options included
 * @param storedBytes its size before decompression, or {@link Source#UNKNOWN_SIZE}
 */
public record Inlet(
        String name, String location, Opener opener, long storedBytes, Compression compression, ReadContext context) {

    /** Opens the bytes as they are stored. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    /** The decompressed bytes. */
    public InputStream open() throws IOException {
        InputStream stored = opener.open();
        try {
            return compression.decompress(new Counted(stored, context.progress()));
        } catch (IOException e) {
            stored.close();
            throw e;
        }
    }

    public long estimatedBytes() {
        return compression.estimateUnpacked(storedBytes);
    }

    /** How much to read at a time: no more than a small file has, so that many of them need little memory. */
    public int chunkBytes() {
        return (int) (storedBytes <= 0 ? context.batchBytes() : Math.min(context.batchBytes(), estimatedBytes() + 1));
    }

    private static final class Counted extends FilterInputStream {
        private final LongConsumer progress;

        Counted(InputStream in, LongConsumer progress) {
            super(in);
            this.progress = progress;
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            int count = in.read(into, from, length);
            progress.accept(Math.max(0, count));
            return count;
        }
    }
}
