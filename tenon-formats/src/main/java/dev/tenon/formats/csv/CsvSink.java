package dev.tenon.formats.csv;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.RowValues;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.TextBatchBuilder;
import dev.tenon.formats.Geometries;
import dev.tenon.formats.Losses;
import dev.tenon.formats.Options;
import dev.tenon.formats.Outlet;
import dev.tenon.formats.RowSink;
import dev.tenon.formats.TextOutput;
import java.util.function.Supplier;

/** Writes CSV. In the usual dialect a row's cells are its text already, so encoding is copying. */
final class CsvSink extends RowSink {

    private final TextOutput output;
    private final int columns;
    private final Supplier<RowStyler> stylers;
    private final boolean plain;

    private boolean headerIsDue;

    CsvSink(Outlet outlet, Schema schema, Options options, byte usualDelimiter) {
        super(outlet, schema, new Losses(outlet, options));
        columns = schema.size();
        Dialect dialect = Dialect.of(options, usualDelimiter);
        String nullText = options.text("null");
        boolean escapeFormulas = options.flag("escape-formulas", false);
        headerIsDue = options.flag("header", true);
        output = new TextOutput(outlet, options.charset("encoding"), losses.areAllowed());
        options.refuseUnknown();
        stylers = () -> new RowStyler(outlet, dialect, nullText == null ? "" : nullText, escapeFormulas);
        plain = stylers.get().changesNothing();
        if (!stylers.get().canWriteNull()) {
            throw options.invalid("null", "text with no separator, quote or line break");
        }
    }

    @Override
    public Encoder newEncoder() {
        return schema.hasTaggedCells() ? super.newEncoder() : new TextEncoder();
    }

    @Override
    protected Block newBlock() {
        return new ValueBlock();
    }

    @Override
    public void finish() {
        writeHeaderIfDue();
        output.finish();
    }

    /** The header waits for the first rows, so that a run that fails early leaves nothing on standard output. */
    private void writeHeaderIfDue() {
        if (headerIsDue) {
            headerIsDue = false;
            TextBatchBuilder header = new TextBatchBuilder();
            schema.names().forEach(header::addText);
            header.endRow();
            Encoder encoder = new TextEncoder();
            encoder.encode(header.build(), 0);
            encoder.write();
        }
    }

    /** What both ways of making text share. */
    abstract class Rows {
        final TextOutput.Block block = output.newBlock();
        final RowStyler styler = stylers.get();

        public void prepare() {
            block.prepare();
        }

        public void write() {
            writeHeaderIfDue();
            block.write();
        }
    }

    private final class ValueBlock extends Rows implements Block {
        private final Geometries geometries = new Geometries(losses);

        @Override
        public void add(Batch batch, int rowInBatch, RowValues scratch) {
            RowValues row = scratch.load(batch, rowInBatch);
            styler.add(row, columns, geometries, block.text);
            block.text.add('\n');
        }

        @Override
        public int byteCount() {
            return block.text.length();
        }
    }

    private final class TextEncoder extends Rows implements Encoder {

        @Override
        public int encode(Batch batch, int fromRow) {
            Bytes text = block.text;
            int row = fromRow;
            for (int rowCount = batch.rowCount(); row < rowCount && text.length() < BLOCK_BYTES; row++) {
                int start = text.length();
                batch.addCells(row, 0, columns, text);
                if (!plain) {
                    styler.restyle(text, start);
                }
                text.add('\n');
            }
            return row;
        }
    }
}
