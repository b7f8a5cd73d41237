package dev.tenon.engine;

import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Source;
import dev.tenon.engine.memory.MemoryTable;
import java.util.List;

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
