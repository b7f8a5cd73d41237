package dev.tenon.formats;

import dev.tenon.core.text.Failures;
import dev.tenon.result.TenonException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One file or stream to write. Whoever made it closes it.
 *
 * @param name what messages call it
 * @param location as the user gave it, options included
 * @param path null if it is a stream, a pipe or a device
 */
public record Outlet(
        String name,
        String location,
        @Nullable Path path,
        Compression compression,
        Staging staging,
        Workspace workspace) {
    /** Changes to files, which all take effect when the run succeeds, or not at all. */
    public interface Staging {
        /** The outlet's own bytes. */
        OutputStream stream();

        /** An empty file that will take the target's place. */
        Path replace(Path target);

        /** The same, but if the target exists by then, the merger is given the staged file and the target instead. */
        Path addLayer(Path target, String layer, BiConsumer<Path, Path> merger);

        void remove(Path target);
    }

    /** Its file's name with no folder and no extension. */
    public String stem() {
        return path == null ? "data" : FileKind.stem(path.toString());
    }

    /** Whether it is a file that can be written at any place. */
    public boolean isPlainFile() {
        return path != null && compression == Compression.NONE;
    }

    public TenonException failure(IOException cause) {
        return Failures.io("write " + name, cause);
    }
}
