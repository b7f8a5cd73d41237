package dev.tenon.formats;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.tenon.core.bytes.Bytes;
import java.io.BufferedInputStream;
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

    public InputStream decompress(InputStream in) throws IOException {
        return this == NONE ? in : Codecs.decompress(this, new BufferedInputStream(in, BUFFER_BYTES));
    }

    /** Appends one whole member. */
    public void compress(Bytes data, Bytes out) throws IOException {
        Codecs.compress(this, data, out);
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
                    .setOnMemberEnd(member -> skipPadding(in))
                    .get();
        }

        /** Tapes and some archivers fill the last block with zeros. Before more data, zeros may be a member that was lost. */
        private static void skipPadding(InputStream in) throws IOException {
            in.mark(1);
            if (in.read() != 0) {
                in.reset();
                return;
            }
            for (int next; (next = in.read()) >= 0; ) {
                if (next != 0) {
                    throw new IOException("it has zeros between its parts, as a damaged file does");
                }
            }
        }

        static void compress(Compression compression, Bytes data, Bytes out) throws IOException {
            if (compression == ZSTD) {
                int room = (int) Zstd.compressBound(data.length());
                long size = Zstd.compressByteArray(
                        out.reserve(room), out.length(), room, data.array(), 0, data.length(), LEVEL, true);
                out.setLength(out.length() + (int) size);
                return;
            }
            GzipParameters gzip = new GzipParameters();
            gzip.setCompressionLevel(LEVEL);
            gzip.setBufferSize(BUFFER_BYTES / 4);
            try (OutputStream member = new GzipCompressorOutputStream(out.asStream(), gzip)) {
                member.write(data.array(), 0, data.length());
            }
        }
    }
}
