package dev.tenon.formats;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.tenon.core.bytes.Bytes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** The compression around a whole file. Both kinds allow members to follow each other, so threads can each make one. */
public enum Compression {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst");

    private static final int BUFFER_BYTES = 64 << 10;
    private static final int LEVEL = 3;
    private static final int USUAL_RATIO = 4;

    private final String extension;

    Compression(String extension) {
        this.extension = extension;
    }

    public static Compression ofFileName(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.endsWith(GZIP.extension) ? GZIP : lower.endsWith(ZSTD.extension) ? ZSTD : NONE;
    }

    /** A name that {@link #ofFileName} gave this for, without the extension. */
    public String strip(String name) {
        return name.substring(0, name.length() - extension.length());
    }

    /** A rough size, good enough to tell a small input from a large one. */
    public long estimateUnpacked(long storedBytes) {
        return this == NONE || storedBytes < 0 ? storedBytes : storedBytes * USUAL_RATIO;
    }

    InputStream decompress(InputStream in) throws IOException {
        return this == NONE ? in : Codecs.decompress(this, new BufferedInputStream(in, BUFFER_BYTES));
    }

    /** One whole member. */
    byte[] compress(Bytes data) throws IOException {
        return Codecs.compress(this, data);
    }

    /** Apart, so that a run with no compression does not load the libraries. */
    private static final class Codecs {
        static InputStream decompress(Compression compression, InputStream in) throws IOException {
            if (compression == ZSTD) {
                return new ZstdInputStreamNoFinalizer(in).setLongMax(31);
            }
            // The JDK's reader stops without a word at a member's end if a pipe has no more bytes just then.
            return GzipCompressorInputStream.builder()
                    .setInputStream(in)
                    .setDecompressConcatenated(true)
                    .get();
        }

        static byte[] compress(Compression compression, Bytes data) throws IOException {
            ByteArrayOutputStream member = new ByteArrayOutputStream(data.length() / 3);
            GzipParameters gzip = new GzipParameters();
            gzip.setCompressionLevel(LEVEL);
            gzip.setBufferSize(BUFFER_BYTES);
            try (OutputStream out = compression == ZSTD
                    ? new ZstdOutputStreamNoFinalizer(member, RecyclingBufferPool.INSTANCE, LEVEL).setChecksum(true)
                    : new GzipCompressorOutputStream(member, gzip)) {
                out.write(data.array(), 0, data.length());
            }
            return member.toByteArray();
        }
    }
}
