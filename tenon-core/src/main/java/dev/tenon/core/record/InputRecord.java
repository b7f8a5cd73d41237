package dev.tenon.core.record;

import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Batch;
import dev.tenon.transform.DataRecord;
import org.jspecify.annotations.Nullable;

/** A view of an input's current row. A cell is parsed only when it is asked for. */
public final class InputRecord extends LaidOutRecord {
    /** Stands for one field of whichever row is current. */
    final class Reference {
        private final int column;
        private final CellReader reader;

        private Reference(int column) {
            this.column = column;
            reader = new CellReader(slot());
        }

        Slot slot() {
            return layout().slot(column);
        }

        Span cell(Span into) {
            if (batch == null) {
                into.to = into.from;
            } else {
                batch.cell(row, column, into);
            }
            return into;
        }

        @Nullable
        Object value() {
            return reader.read(cell(span));
        }
    }

    private final @Nullable Reference[] references;
    private final Span span = new Span();
    private @Nullable Batch batch;
    private int row;

    public InputRecord(Layout layout) {
        super(layout);
        references = new Reference[layout.size()];
    }

    /** With no batch, the input has ended. */
    public void moveTo(@Nullable Batch newBatch, int newRow) {
        batch = newBatch;
        row = newRow;
    }

    public void next() {
        row++;
    }

    Reference reference(int field) {
        Reference reference = field >= 0 && field < references.length ? references[field] : null;
        if (reference == null) {
            reference = new Reference(field);
            references[field] = reference;
        }
        return reference;
    }

    @Override
    public boolean isPresent() {
        return batch != null;
    }

    @Override
    public @Nullable Object get(int field) {
        return reference(field).value();
    }

    @Override
    public void set(int field, @Nullable Object value) {
        throw unchangeable();
    }

    @Override
    public void copy(int field, DataRecord from, int fromField) {
        throw unchangeable();
    }

    @Override
    public void copyByName(DataRecord from) {
        throw unchangeable();
    }

    private static IllegalArgumentException unchangeable() {
        return new IllegalArgumentException("An input's record cannot be changed.");
    }
}
