package dev.tenon.engine;

import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.FileKind;
import dev.tenon.formats.Outlet;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** An output as bytes: to the caller's stream if there is one, and else to the location. */
public record FileOutput(Location location, @Nullable OutputStream stream) implements OutputDefinition {
    @Override
    public Sink open(Run run, Schema schema) {
        boolean isPipe = stream != null || Outputs.isWrittenDirectly(location.path());
        FileKind kind = location.kind(isPipe);
        String name = location.isStandardStream() ? "standard output" : Phrases.printable(location.path());
        OutputStream bytes = stream != null ? stream : run.outputs().open(location.path());
        Outlet outlet = new Outlet(name, location.toString(), bytes, kind.compression());
        return kind.format().write(outlet, schema, location.newOptions(name));
    }

    @Override
    public OutputDefinition with(String option, String value) {
        return new FileOutput(location.with(option, value), stream);
    }
}
