package dev.tenon.engine.stream;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tenon.core.feed.Publisher;
import dev.tenon.core.stream.Snapshot;
import dev.tenon.core.stream.StreamOperator;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The folder of {@code --state}, held by one run at a time. A checkpoint is one file, which is renamed into place:
 *
 * <pre>
 * mark and version   "TENON" and one byte
 * job                the options and columns that decide the results, as texts
 * lengths            of the output file and the errors file
 * snapshot           of the operator
 * checksum           CRC-32 of all before it
 * </pre>
 */
final class StateFolder implements AutoCloseable {
    private static final byte[] MARK = "TENON".getBytes(US_ASCII);
    private static final int VERSION = 1;
    private static final String PREFIX = "checkpoint-";
    private static final int BUFFER_BYTES = 256 << 10;

    private final Path folder;
    private final FileChannel lock;
    private final String id;
    private long number = Publisher.NO_CHECKPOINT;

    StateFolder(Path folder) {
        this.folder = folder;
        try {
            lock = FileChannel.open(
                    Files.createDirectories(folder).resolve("lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE);
            if (!tryLock()) {
                lock.close();
                throw refusal("is in use by another run. Stop that one first.");
            }
            Path idFile = folder.resolve("id");
            if (!Files.exists(idFile)) {
                replace(idFile, out -> out.writeBytes(HexFormat.of().toHexDigits(new SecureRandom().nextLong())));
            }
            id = Files.readString(idFile);
        } catch (IOException e) {
            throw Failures.io("use " + folder + " for --state", e);
        }
    }

    private boolean tryLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProgram) {
            return false;
        }
    }

    private TenonException refusal(String problem) {
        return new TenonException(ErrorCode.BAD_CHECKPOINT, Phrases.printable(folder.toString()) + " " + problem);
    }

    /** Names this job to brokers. */
    String id() {
        return id;
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    /** Restores the operator from the latest checkpoint that counts, if there is one, and returns the outputs' lengths. */
    long[] restore(List<String> job, StreamOperator operator, @Nullable Publisher transaction) {
        try (Stream<Path> files = Files.list(folder)) {
            long[] numbers = files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.matches(PREFIX + "\\d{1,18}"))
                    .mapToLong(name -> Long.parseLong(name.substring(PREFIX.length())))
                    .sorted()
                    .toArray();
            if (numbers.length == 0) {
                return new long[2];
            }
            // Two are left by a crash between writing one and hearing that its transaction was committed.
            long latest = numbers[numbers.length - 1];
            number = numbers.length == 1 || transaction == null || transaction.committedCheckpoint() == latest
                    ? latest
                    : numbers[numbers.length - 2];
            long[] lengths = read(file(PREFIX + number), job, operator);
            for (long other : numbers) {
                if (other != number) {
                    Files.delete(file(PREFIX + other));
                }
            }
            return lengths;
        } catch (IOException e) {
            throw Failures.io("read the checkpoint in " + folder, e);
        }
    }

    private long[] read(Path file, List<String> job, StreamOperator operator) throws IOException {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES))) {
            if (Arrays.equals(in.readNBytes(MARK.length), MARK) && in.read() > VERSION) {
                throw refusal("has a checkpoint from a later version of Tenon. Use that version.");
            } else if (!isWhole(file)) {
                throw refusal(
                        "has a damaged checkpoint. Restore it from a copy, or start afresh with another --state.");
            }
            List<String> saved = Snapshot.readTexts(in);
            if (!saved.equals(job)) {
                throw refusal("has the checkpoint of another job. That had " + difference(saved, job)
                        + ", and this has " + difference(job, saved) + ". Use another --state.");
            }
            long[] lengths = {in.readLong(), in.readLong()};
            Snapshot.read(operator, in);
            return lengths;
        }
    }

    private static String difference(List<String> own, List<String> other) {
        List<String> only =
                own.stream().filter(setting -> !other.contains(setting)).toList();
        return only.isEmpty() ? "no more" : Phrases.printable(String.join(", ", only));
    }

    private static boolean isWhole(Path file) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(
                new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES), new CRC32())) {
            in.skipNBytes(Math.max(0, Files.size(file) - Integer.BYTES));
            int checksum = (int) in.getChecksum().getValue();
            return Files.size(file) > MARK.length && new DataInputStream(in).readInt() == checksum;
        }
    }

    /** The outputs' files must be safe on disk by now. */
    void checkpoint(List<String> job, long[] lengths, StreamOperator operator, @Nullable Publisher transaction) {
        try {
            replace(file(PREFIX + (number + 1)), out -> {
                CheckedOutputStream checked = new CheckedOutputStream(out, new CRC32());
                DataOutputStream content = new DataOutputStream(new BufferedOutputStream(checked, BUFFER_BYTES));
                content.write(MARK);
                content.write(VERSION);
                Snapshot.writeTexts(job, content);
                content.writeLong(lengths[0]);
                content.writeLong(lengths[1]);
                Snapshot.write(operator, content);
                content.flush();
                out.writeInt((int) checked.getChecksum().getValue());
            });
            if (transaction != null) {
                transaction.commit(number + 1);
            }
            Files.deleteIfExists(file(PREFIX + number++));
        } catch (IOException e) {
            throw Failures.io("write a checkpoint in " + folder, e);
        }
    }

    interface Content {
        void write(DataOutputStream out) throws IOException;
    }

    /** After a crash, the file is as it was or as it will be. */
    void replace(Path file, Content content) throws IOException {
        Path partial = file("partial");
        try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
            content.write(new DataOutputStream(out));
            out.getFD().sync();
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        } catch (AccessDeniedException onWindows) {
            // There a folder cannot be opened, and a rename is safe as it is.
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw Failures.io("release " + folder, e);
        }
    }
}
