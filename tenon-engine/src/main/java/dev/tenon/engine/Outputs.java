package dev.tenon.engine;

import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.result.TenonException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The outputs of one run, which appear together or not at all. Files are staged beside their targets. If the run
 * fails, or the JVM is told to stop, the staged files go and the targets stay as they were.
 */
public final class Outputs implements AutoCloseable {
    private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

    private final Map<Path, String> inputs = new LinkedHashMap<>();
    private final Set<Path> targets = new HashSet<>();
    private final List<StagedFile> files = new ArrayList<>();
    private final List<DirectOutput> streams = new ArrayList<>();
    private final Deque<Path> createdFolders = new ArrayDeque<>();
    private @Nullable Thread shutdownHook;
    private boolean ended;

    /** Refuses the file as an output from now on. */
    void protect(Path input, String name) {
        if (Files.isRegularFile(input)) {
            inputs.put(input, name);
        }
    }

    /** Whether it is standard output, a pipe or a device, none of which can be replaced by renaming. */
    static boolean isWrittenDirectly(String target) {
        Path path = Location.toPath(target);
        return target.equals(Location.STANDARD_STREAM)
                || path.equals(STANDARD_OUTPUT)
                || target.equals("/dev/stderr")
                || target.startsWith("/dev/fd/")
                || target.startsWith("/proc/self/fd/")
                || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    public synchronized OutputStream open(String target) {
        Path path = target.equals(Location.STANDARD_STREAM) ? STANDARD_OUTPUT : Location.toPath(target);
        String name = path.equals(STANDARD_OUTPUT) ? "standard output" : Phrases.printable(target);
        try {
            refuseInput(path, name);
            if (isWrittenDirectly(target)) {
                claim(path, name);
                DirectOutput stream = new DirectOutput(
                        path,
                        path.equals(STANDARD_OUTPUT) ? null : new FileOutputStream(path.toFile(), true),
                        this::hasOneOutput);
                streams.add(stream);
                return stream;
            }
            if (target.endsWith("/")) {
                throw Failures.badOption(
                        "Cannot write " + name + ": it names a folder. Name a file, or use --out-dir.");
            }
            Path resolved = StagedFile.resolve(path);
            claim(resolved, name);
            guardAgainstShutdown();
            StagedFile file = new StagedFile(resolved, name);
            files.add(file);
            return file.stream();
        } catch (IOException e) {
            throw Failures.io("write " + name, e);
        }
    }

    private void refuseInput(Path path, String name) throws IOException {
        for (Map.Entry<Path, String> input : Files.isRegularFile(path)
                ? inputs.entrySet()
                : Map.<Path, String>of().entrySet()) {
            if (Files.isSameFile(input.getKey(), path)) {
                throw Failures.badOption(
                        "Cannot write " + name + ": it is the input " + input.getValue() + ". Write to another file.");
            }
        }
    }

    private void claim(Path target, String name) {
        if (!targets.add(target) && !target.equals(Path.of("/dev/null"))) {
            throw Failures.badOption("Two outputs go to " + name + ". Give each a file of its own.");
        }
    }

    private synchronized boolean hasOneOutput() {
        return files.size() + streams.size() == 1;
    }

    synchronized boolean hasFiles() {
        return !files.isEmpty();
    }

    /** Makes the folder and those above it. They go again if the run fails. */
    public synchronized void createFolder(Path folder) {
        guardAgainstShutdown();
        for (Path missing = folder; missing != null && !Files.exists(missing); missing = missing.getParent()) {
            createdFolders.addLast(missing);
        }
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (FileAlreadyExistsException e) {
            throw Failures.badOption(
                    "Cannot write into " + Phrases.printable(folder.toString()) + ": it is no folder.");
        } catch (IOException e) {
            throw Failures.io("create " + folder, e);
        }
    }

    private void guardAgainstShutdown() {
        if (ended) {
            throw Failures.cancelled();
        }
        if (shutdownHook == null) {
            shutdownHook = new Thread(this::discard, "tenon-cleanup");
            Runtime.getRuntime().addShutdownHook(shutdownHook);
        }
    }

    synchronized void commit() {
        if (ended) {
            throw Failures.cancelled();
        }
        files.forEach(StagedFile::finish);
        int placed = 0;
        try {
            for (; placed < files.size(); placed++) {
                files.get(placed).replaceTarget(placed < files.size() - 1);
            }
        } catch (TenonException e) {
            files.subList(0, placed).forEach(StagedFile::restoreTarget);
            throw e;
        }
        createdFolders.clear();
    }

    private synchronized void discard() {
        ended = true;
        files.forEach(StagedFile::deleteLeftovers);
        createdFolders.forEach(StagedFile::deleteQuietly);
    }

    @Override
    public void close() {
        files.forEach(StagedFile::closeQuietly);
        streams.forEach(DirectOutput::close);
        discard();
        try {
            if (shutdownHook != null) {
                Runtime.getRuntime().removeShutdownHook(shutdownHook);
            }
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and finds nothing left to do.
        }
    }
}
