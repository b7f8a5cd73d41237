package dev.tenon.engine;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.table.Batch;
import dev.tenon.core.table.ColumnRuns;
import dev.tenon.core.table.PairedBatch;
import dev.tenon.core.table.Projection;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Source;
import dev.tenon.core.text.Phrases;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Like files as one table. They must have the same columns, in any order. One file is open at a time. */
final class ConcatSource implements Source {
    private static final int MOST_NOTES = 10;

    private final Location location;
    private final Iterator<Supplier<Source>> unopened;
    private final long estimatedBytes;
    private final List<String> ownNotes;
    private final List<Source> opened = new ArrayList<>();
    private final Schema schema;
    private Source current;
    private @Nullable Projection reordering;

    ConcatSource(Location location, List<Supplier<Source>> parts, long estimatedBytes, List<String> notes) {
        this.location = location;
        this.estimatedBytes = estimatedBytes;
        ownNotes = notes;
        unopened = parts.iterator();
        current = unopened.next().get();
        opened.add(current);
        schema = new Schema(Phrases.printable(location.path()), current.schema().fields());
    }

    private void openNext() {
        current.close();
        current = unopened.next().get();
        opened.add(current);
        Schema part = current.schema();
        int[] columns = new int[schema.size()];
        Set<Integer> found = new HashSet<>();
        for (int column = 0; column < columns.length; column++) {
            columns[column] = part.find(schema.name(column));
            found.add(columns[column]);
        }
        if (found.contains(-1) || found.size() != columns.length || part.size() != columns.length) {
            throw new TenonException(
                    ErrorCode.MALFORMED_INPUT,
                    part.table() + " has the columns " + Phrases.list(part.names()) + ", but "
                            + opened.get(0).schema().table() + " has " + Phrases.list(schema.names())
                            + ". Files that are read as one table need the same columns. Pick those with a glob.");
        }
        reordering = Arrays.equals(columns, schema.allColumns()) ? null : Projection.of(ColumnRuns.of(columns));
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String location() {
        return location.toString();
    }

    @Override
    public boolean takesNullText() {
        return current.takesNullText();
    }

    @Override
    public long estimatedBytes() {
        return estimatedBytes;
    }

    @Override
    public long skippedRows() {
        return opened.stream().mapToLong(Source::skippedRows).sum();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(ownNotes);
        opened.forEach(part -> notes.addAll(part.notes()));
        if (notes.size() > MOST_NOTES) {
            String more =
                    schema.table() + ": " + Phrases.count(notes.size() - MOST_NOTES, "more note") + " on its files.";
            notes.subList(MOST_NOTES, notes.size()).clear();
            notes.add(more);
        }
        return notes;
    }

    @Override
    public void close() {
        current.close();
    }

    @Override
    public Reader newReader() {
        return new PartReader();
    }

    private final class PartReader implements Reader {
        private @Nullable Source part;
        private @Nullable Reader reader;
        private @Nullable Projection partReordering;

        @Override
        public boolean fetch() {
            while (true) {
                if (reader == null || part != current) {
                    part = current;
                    reader = current.newReader();
                    partReordering = reordering;
                }
                if (reader.fetch()) {
                    return true;
                } else if (!unopened.hasNext()) {
                    return false;
                }
                openNext();
            }
        }

        @Override
        public Batch decode() {
            Batch batch = requireNonNull(reader).decode();
            if (partReordering == null) {
                return batch;
            }
            PairedBatch reordered = new PairedBatch(partReordering);
            reordered.reset(batch, batch, batch.rowCount());
            for (int row = 0; row < batch.rowCount(); row++) {
                reordered.add(row, PairedBatch.NO_ROW);
            }
            return reordered;
        }

        @Override
        public void settle() {
            requireNonNull(reader).settle();
        }

        @Override
        public String locate(int row) {
            return requireNonNull(reader).locate(row);
        }
    }
}
