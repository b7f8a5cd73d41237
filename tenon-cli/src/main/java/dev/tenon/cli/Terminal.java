package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.core.text.Phrases;
import dev.tenon.result.Progress;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** All that the command prints besides rows, and how much of it. */
final class Terminal {
    private final PrintStream out;
    private final PrintStream err;
    private final long startNanos = System.nanoTime();
    private boolean quiet;
    private boolean verbose;
    private volatile boolean running;
    private volatile long spilledBytes;
    private volatile @Nullable ProgressLine progressLine;

    Terminal(PrintStream out, PrintStream err) {
        this.out = out;
        this.err = err;
    }

    static Terminal system() {
        Terminal terminal = new Terminal(
                new PrintStream(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                new PrintStream(new FileOutputStream(FileDescriptor.err), false, UTF_8));
        Runtime.getRuntime().addShutdownHook(new Thread(terminal::reportInterruption));
        return terminal;
    }

    void beQuiet() {
        quiet = true;
    }

    void beVerbose() {
        verbose = true;
    }

    void print(String text) {
        out.print(text);
    }

    void report(String text) {
        err.print(text);
    }

    /** Java cannot tell which streams are terminals, so the launcher says. */
    static boolean showsStandardOutput() {
        return Boolean.getBoolean("tenon.stdout.terminal");
    }

    Progress beginRun(boolean rowsGoToStandardOutput) {
        running = true;
        boolean inTheWay = rowsGoToStandardOutput && showsStandardOutput();
        ProgressLine line =
                quiet || inTheWay || !Boolean.getBoolean("tenon.stderr.terminal") ? null : new ProgressLine(err);
        progressLine = line;
        return (read, total, spilled) -> {
            spilledBytes = spilled;
            if (line != null) {
                line.update(read, total, spilled);
            }
        };
    }

    void endRun() {
        running = false;
        ProgressLine line = progressLine;
        if (line != null) {
            line.close();
        }
    }

    void summarise(String text) {
        endRun();
        if (!quiet) {
            report(text);
        }
        if (verbose) {
            report("took " + Phrases.number((System.nanoTime() - startNanos) / 1_000_000) + " ms, and wrote "
                    + Phrases.count(spilledBytes, "byte") + " to temporary files\n");
        }
    }

    int fail(String message, Throwable cause, int status) {
        endRun();
        report("error: " + message + "\n");
        if (verbose) {
            cause.printStackTrace(err);
        }
        return status;
    }

    private void reportInterruption() {
        if (running) {
            endRun();
            report("error: Interrupted. No output file was changed.\n");
        }
    }
}
