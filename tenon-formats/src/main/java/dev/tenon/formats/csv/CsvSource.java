package dev.tenon.formats.csv;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.Field;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Source;
import dev.tenon.core.table.TextBatchBuilder;
import dev.tenon.core.table.UniqueNames;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.TextInput;
import dev.tenon.spec.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A CSV file as a source. Chunks are cut in order, parsed in parallel, and given their line numbers in order. */
final class CsvSource implements Source {
    private static final Set<String> TOTAL_LABELS = Set.of("total", "totals", "total:", "grand total", "sum");

    private final Inlet inlet;
    private final TextInput input;
    private final ReadOptions options;
    private final Header header;
    private final Schema schema;
    private final ChunkSplitter splitter;
    private boolean started;
    private long lines;
    private long emptyRows;
    private @Nullable String totalsRow;

    CsvSource(Inlet inlet, TextInput input, ReadOptions options, Header header) {
        this.inlet = inlet;
        this.input = input;
        this.options = options;
        this.header = header;
        List<Field> fields = new ArrayList<>();
        for (String name : UniqueNames.forHeader(header.names())) {
            fields.add(new Field(name, ColumnType.TEXT, options.notation()));
        }
        Schema untyped = new Schema(inlet.name(), fields);
        schema = options.types() == null ? untyped : DeclaredTypes.apply(options.types(), untyped);
        splitter = new ChunkSplitter(input, header.dialect(), inlet.chunkBytes(), schema.size() == 1);
        lines = header.lines();
        emptyRows = header.emptyRows();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String location() {
        return inlet.location();
    }

    @Override
    public boolean takesNullText() {
        return options.nullText() == null;
    }

    @Override
    public long estimatedBytes() {
        return inlet.estimatedBytes();
    }

    @Override
    public long skippedRows() {
        return header.titles().size() + emptyRows;
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!header.titles().isEmpty()) {
            notes.add(
                    inlet.name() + ": skipped " + Phrases.count(header.titles().size(), "title line")
                            + " above the header: " + Phrases.list(header.titles()) + ".");
        }
        if (emptyRows > 0) {
            notes.add(inlet.name() + ": skipped " + Phrases.count(emptyRows, "empty row") + ".");
        }
        noteHeader(notes);
        if (totalsRow != null) {
            notes.add(totalsRow + ": the last row looks like a row of totals. It was read as data.");
        }
        return notes;
    }

    private void noteHeader(List<String> notes) {
        List<String> renamed = new ArrayList<>();
        boolean spaced = schema.size() > 1;
        for (int column = 0; options.header() && column < schema.size(); column++) {
            if (!schema.name(column).equals(header.names().get(column))) {
                renamed.add(schema.name(column));
            }
            spaced &= column == 0 || header.names().get(column).startsWith(" ");
        }
        if (!renamed.isEmpty()) {
            notes.add(inlet.name() + ": empty or repeated column names became " + Phrases.list(renamed) + ".");
        }
        if (spaced && options.header()) {
            notes.add(inlet.name() + " has a space after each separator. It is kept as part of the value; a key"
                    + " disregards it with :trim.");
        }
    }

    @Override
    public void close() {
        input.close();
    }

    @Override
    public Reader newReader() {
        return new ChunkReader();
    }

    private final class ChunkReader implements Reader {
        private final ChunkParser parser = new ChunkParser(inlet, header.dialect(), schema, options);
        private final Bytes chunk = new Bytes();
        private Batch batch = new TextBatchBuilder().build();
        private @Nullable Fault fault;
        private boolean isFirst;
        private long linesBefore;

        @Override
        public boolean fetch() {
            isFirst = !started;
            started = true;
            fault = splitter.next(chunk);
            return chunk.length() > 0;
        }

        @Override
        public Batch decode() {
            if (fault != null) {
                return new TextBatchBuilder().build();
            }
            batch = parser.parse(chunk, isFirst);
            fault = parser.fault();
            return batch;
        }

        @Override
        public void settle() {
            linesBefore = lines;
            if (fault != null) {
                throw fault.in(inlet, chunk.array(), linesBefore);
            }
            lines += parser.lineCount();
            emptyRows += parser.emptyRows();
            if (batch.rowCount() > 0) {
                totalsRow = isTotals(batch.rowCount() - 1) ? locate(batch.rowCount() - 1) : null;
            }
        }

        private boolean isTotals(int row) {
            Span label = new Span();
            return Cells.read(batch, row, 0, label, new Bytes())
                    && label.length() < 16
                    && TOTAL_LABELS.contains(label.toString().toLowerCase(Locale.ROOT));
        }

        @Override
        public String locate(int row) {
            return Lines.place(inlet, linesBefore + Lines.count(chunk.array(), 0, parser.offset(row)));
        }
    }
}
