package dev.tenon.engine;

import dev.tenon.core.table.Field;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.FileKind;
import dev.tenon.formats.Outlet;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An output as bytes: to the caller's stream if there is one, and else to the location. */
public record FileOutput(Location location, @Nullable OutputStream stream) implements OutputDefinition {
    @Override
    public Sink open(Run run, Schema schema) {
        boolean isPipe = stream != null || Outputs.isWrittenDirectly(location.path());
        boolean keepsLines = isPipe
                && location.statedKind() == null
                && run.firstInputFormat().name().equals("jsonl");
        FileKind kind = (keepsLines ? location.with("format", "jsonl") : location).kind(isPipe);
        String name = location.isStandardStream() ? "standard output" : Phrases.printable(location.path());
        Path path = isPipe ? null : Outputs.fileTarget(location.path());
        Outlet outlet = new Outlet(
                name, location.toString(), path, kind.compression(), staging(run.outputs()), run.workspace());
        for (Field field : schema.fields()) {
            if (field.isGeometry() && field.spatial().isRaster()) {
                run.note(name + ": the rasters of column " + Phrases.quote(field.name())
                        + " are written as their footprints.");
            }
        }
        return kind.format().write(outlet, schema, location.newOptions(name));
    }

    private Outlet.Staging staging(Outputs outputs) {
        return new Outlet.Staging() {
            @Override
            public OutputStream stream() {
                return stream != null ? stream : outputs.open(location.path());
            }

            @Override
            public Path replace(Path target) {
                return outputs.stage(target, null).path();
            }

            @Override
            public Path addLayer(Path target, String layer, BiConsumer<Path, Path> merger) {
                return outputs.stage(target, layer).mergedBy(merger).path();
            }

            @Override
            public void remove(Path target) {
                if (Files.exists(target)) {
                    outputs.remove(target);
                }
            }
        };
    }

    @Override
    public OutputDefinition with(String option, String value) {
        return new FileOutput(location.with(option, value), stream);
    }
}
