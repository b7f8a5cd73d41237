package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tenon.result.TenonException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Reads a file after seeded damage of several kinds. */
final class Damage {
    private static final long MOST_ALLOCATED = 300 << 20;

    private Damage() {}

    /** Each reading must succeed or give Tenon's own error, without asking for much memory. */
    static void check(Path damaged, Path input, int seeds) throws IOException {
        byte[] original = Files.readAllBytes(damaged);
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int refused = 0;
        for (int seed = 0; seed < seeds; seed++) {
            Files.write(damaged, damage(original, new SplittableRandom(seed)));
            long before = thread.getCurrentThreadAllocatedBytes();
            try {
                Tenon.convert(Input.of(input))
                        .using(Resources.defaults().threads(1))
                        .writeTo(Output.of(OutputStream.nullOutputStream(), "out.csv?lossy=true"));
            } catch (TenonException e) {
                assertThat(e.getMessage()).as("seed " + seed).contains(input.toString());
                refused++;
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
                throw new AssertionError("seed " + seed, e);
            }
            assertThat(thread.getCurrentThreadAllocatedBytes() - before)
                    .as("seed " + seed)
                    .isLessThan(MOST_ALLOCATED);
        }
        assertThat(refused).isGreaterThan(seeds / 20);
    }

    private static byte[] damage(byte[] original, SplittableRandom random) {
        if (random.nextInt(8) == 0) {
            return Arrays.copyOf(original, random.nextInt(original.length));
        }
        byte[] bytes = original.clone();
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            // Most formats keep their structure near one end.
            int near = random.nextInt(Math.min(bytes.length, 1 << random.nextInt(6, 20)));
            int at = random.nextBoolean() ? near : bytes.length - 1 - near;
            switch (random.nextInt(3)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[at] = (byte) random.nextInt();
                default ->
                    Arrays.fill(bytes, at, Math.min(bytes.length, at + 4), (byte) (random.nextBoolean() ? 0x7F : 0xFF));
            }
        }
        return bytes;
    }
}
