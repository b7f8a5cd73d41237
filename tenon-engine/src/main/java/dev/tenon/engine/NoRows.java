package dev.tenon.engine;

import java.util.List;
import dev.tenon.engine.memory.MemoryTable;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Source;

/** A table with columns alone. */
public record NoRows(Schema schema) implements Source {
    @Override
    public long estimatedBytes() {
        return 0;
    }

    @Override
    public Source.Reader newReader() {
        return new MemoryTable(schema, List.of()).newSource().newReader();
    }
}
