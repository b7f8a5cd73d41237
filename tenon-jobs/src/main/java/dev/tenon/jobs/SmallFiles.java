package dev.tenon.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the files that describe work, which are held whole. */
public final class SmallFiles {
    private static final int LARGEST = 64 << 20;

    private SmallFiles() {}

    public static byte[] bytes(String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw new TenonException(
                        ErrorCode.LIMIT_EXCEEDED,
                        Phrases.printable(file) + " is over 64 MiB, which is the limit for a job.");
            }
            return bytes;
        } catch (IOException e) {
            throw Failures.io("read " + Phrases.printable(file), e);
        }
    }

    public static String text(String file) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes(file)))
                    .toString()
                    .replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new TenonException(
                    ErrorCode.MALFORMED_INPUT, Phrases.printable(file) + " is not in UTF-8. Save it so.", e);
        }
    }
}
