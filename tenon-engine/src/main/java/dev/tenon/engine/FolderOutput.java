package dev.tenon.engine;

import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.formats.FileKind;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file that is named after its port. With no format, it has that of the first input. */
public record FolderOutput(
        Path folder, String port, @Nullable String format) implements OutputDefinition {
    @Override
    public Sink open(Run run, Schema schema) {
        return resolved(run).open(run, schema);
    }

    @Override
    public OutputDefinition resolved(Run run) {
        String extension = format != null ? format : run.firstInputFormat().nameForResults();
        FileKind.named(extension);
        run.outputs().createFolder(folder);
        return new FileOutput(Location.of(folder.resolve(port + "." + extension)), null);
    }
}
