package dev.tenon.formats.csv;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.ColumnTaker;
import dev.tenon.core.table.Pieces;
import dev.tenon.core.table.Tagged;
import dev.tenon.core.table.Vector;
import dev.tenon.core.value.Kind;
import org.jspecify.annotations.Nullable;

/** Prints one column's typed values as fields of the usual dialect, into a strip. */
final class ColumnPrinter implements ColumnTaker {
    private final int mostBytes;
    private final Span value = new Span();
    private final Bytes scratch = new Bytes();

    private Pieces.Strip strip = new Pieces(0).addStrip(1);
    private Bytes text = scratch;
    private byte @Nullable [] borrowed;
    private int row;
    private boolean gaveUp;

    /** It gives up once it has printed that many bytes at a time, since one huge value may be in every row. */
    ColumnPrinter(int mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** Whether a value may be a geometry that the output cannot hold, whose error must name its row. */
    static boolean mayBeRefused(Kind kind) {
        return kind == Kind.GEOJSON || kind == Kind.BYTES;
    }

    void start(Pieces.Strip newStrip) {
        strip = newStrip;
        text = strip.scratch();
        borrowed = null;
        row = 0;
        gaveUp = false;
    }

    /** Returns whether it printed every value. */
    boolean finish() {
        strip.lieIn(borrowed != null ? borrowed : text.array());
        return !gaveUp;
    }

    @Override
    public void addCell(Span cell) {
        Kind kind = Tagged.kind(cell);
        int start = text.length();
        gaveUp |= mayBeRefused(kind) || start > mostBytes;
        if (kind.isFixed()) {
            Tagged.addText(kind, Tagged.scale(cell), Tagged.bits(cell), text);
        } else if (!gaveUp && Cells.read(cell, scratch)) {
            Cells.add(cell, text);
        }
        strip.set(row++, 0, start, text.length());
    }

    @Override
    public void addAll(Vector values, int[] rows, int from, int to) {
        if (values.kind().isFixed()) {
            addFixed(values, rows, from, to);
        } else if (values.kind() != Kind.TEXT || !borrowTexts(values, rows, from, to)) {
            ColumnTaker.super.addAll(values, rows, from, to);
        }
    }

    private void addFixed(Vector values, int[] rows, int from, int to) {
        for (int i = from; i < to; i++) {
            int start = text.length();
            if (rows[i] >= 0 && !values.isNull(rows[i])) {
                Tagged.addText(values.kind(), values.scale(), values.bits(rows[i]), text);
            }
            strip.set(i - from, 0, start, text.length());
        }
    }

    /** Points at the texts where they lie. Returns false if one needs quotes. */
    private boolean borrowTexts(Vector values, int[] rows, int from, int to) {
        for (int i = from; i < to; i++) {
            if (rows[i] < 0 || values.isNull(rows[i])) {
                strip.setNulls(i - from);
            } else if (Cells.needsQuotes(values.content(rows[i], value))) {
                return false;
            } else {
                strip.set(i - from, 0, value.from, value.to);
            }
        }
        borrowed = value.data;
        return true;
    }
}
