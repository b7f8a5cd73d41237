package dev.tenon;

import dev.tenon.core.exec.Execution;
import dev.tenon.core.text.Failures;
import dev.tenon.engine.Run;
import dev.tenon.result.Progress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a run may use. None of it changes the rows or their order. */
public final class Resources {
    private final Run.Settings settings;

    private Resources(Run.Settings settings) {
        this.settings = settings;
    }

    /** Every core, most of the free heap, and the system's temporary folder. */
    public static Resources defaults() {
        return new Resources(new Run.Settings(
                Long.MAX_VALUE,
                Runtime.getRuntime().availableProcessors(),
                null,
                (read, total, spilled) -> {},
                Execution.BATCH_BYTES,
                -1,
                null));
    }

    /** Rows beyond this go to temporary files. It is lowered to what the heap can hold. */
    public Resources memory(long bytes) {
        if (bytes <= 0) {
            throw Failures.badOption("The memory budget must be more than zero.");
        }
        return with(bytes, settings.threads(), settings.tempFolder(), settings.progress());
    }

    public Resources threads(int count) {
        if (count <= 0) {
            throw Failures.badOption("The thread count must be at least 1.");
        }
        return with(settings.memoryBytes(), count, settings.tempFolder(), settings.progress());
    }

    public Resources tempDir(Path folder) {
        return with(settings.memoryBytes(), settings.threads(), folder, settings.progress());
    }

    public Resources progress(Progress listener) {
        return with(settings.memoryBytes(), settings.threads(), settings.tempFolder(), listener);
    }

    private Resources with(long memoryBytes, int threads, @Nullable Path tempFolder, Progress progress) {
        return new Resources(new Run.Settings(
                memoryBytes,
                threads,
                tempFolder,
                progress,
                settings.batchBytes(),
                settings.hashMask(),
                settings.shared()));
    }

    /** Lets tests send small inputs down the paths of large ones. */
    Resources strained(int batchBytes, int hashMask) {
        return new Resources(new Run.Settings(
                settings.memoryBytes(),
                settings.threads(),
                settings.tempFolder(),
                settings.progress(),
                batchBytes,
                hashMask,
                settings.shared()));
    }

    /** The runs that use these are steps of that workflow. */
    public Resources within(Workflow workflow) {
        return new Resources(new Run.Settings(
                settings.memoryBytes(),
                settings.threads(),
                settings.tempFolder(),
                settings.progress(),
                settings.batchBytes(),
                settings.hashMask(),
                workflow.outputs()));
    }

    Run.Settings settings() {
        return settings;
    }
}
