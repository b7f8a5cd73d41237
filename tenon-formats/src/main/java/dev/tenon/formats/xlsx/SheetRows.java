package dev.tenon.formats.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.Field;
import dev.tenon.core.table.Tagged;
import dev.tenon.core.table.Value;
import dev.tenon.core.text.Limits;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.core.value.Digits;
import dev.tenon.core.value.Floats;
import dev.tenon.core.value.Kind;
import dev.tenon.formats.RecordBuffers;
import dev.tenon.spec.ColumnType;
import org.jspecify.annotations.Nullable;

/** The rows of a sheet that have a value, each as cells from the first column to its last filled one. */
final class SheetRows {
    static final int MOST_ROWS = 1 << 20;
    static final int MOST_COLUMNS = 1 << 14;

    /** The latest row. Its number is the one that Excel shows. */
    final Bytes cells = new Bytes();

    int number;
    int firstColumn;
    int width;
    int filled;

    /** Formulas that were saved without a result. */
    long uncomputed;

    int firstUncomputedRow;

    private final int skippedRows;
    private final Xml xml;
    private final SharedStrings strings;
    private final Serials serials;
    private final @Nullable Span nullText;
    private final Bytes cell = new Bytes();
    private final Span text = new Span();
    private final Digits digits = new Digits();

    SheetRows(Xml xml, SharedStrings strings, Serials serials, @Nullable String nullText, int skippedRows) {
        this.skippedRows = skippedRows;
        this.xml = xml;
        this.strings = strings;
        this.serials = serials;
        this.nullText = nullText == null ? null : Span.of(nullText);
    }

    boolean next() {
        do {
            if (!xml.next(0, "row")) {
                return false;
            }
            int stated = integer(xml.attribute("r"), number + 1);
            if (stated > MOST_ROWS) {
                number = stated;
                throw Limits.exceeded(0, "it has more than the limit of " + Phrases.count(MOST_ROWS, "row"));
            } else if (stated <= number) {
                throw new Malformed("a row is numbered " + stated + ", which is out of order");
            }
            number = stated;
            readCells();
        } while (filled == 0);
        return true;
    }

    private void readCells() {
        cells.clear();
        width = 0;
        filled = 0;
        int column = -1;
        for (int within = xml.depth(); xml.next(within, "c"); ) {
            column = column(xml.attribute("r"), column);
            cell.clear();
            readCell();
            if (cell.length() > 0) {
                firstColumn = filled++ == 0 ? column : firstColumn;
                RecordBuffers.reserve(cells, column + 1 + cell.length());
                cells.repeat(Cells.SEPARATOR, column - Math.max(0, width - 1));
                cells.add(cell.array(), 0, cell.length());
                width = column + 1;
                Limits.checkRecord(cells.length());
            }
        }
    }

    private static int column(String reference, int previous) {
        int column = reference.isEmpty() ? previous + 2 : 0;
        for (int i = 0; i < reference.length() && i < 4 && reference.charAt(i) >= 'A'; i++) {
            column = 26 * column + (reference.charAt(i) & 0x1F);
        }
        if (column > MOST_COLUMNS) {
            throw Limits.exceeded(0, "it has more than the limit of " + Phrases.count(MOST_COLUMNS, "column"));
        } else if (column - 1 <= previous) {
            throw new Malformed("the cell " + Phrases.quote(reference) + " is out of order");
        }
        return column - 1;
    }

    private void readCell() {
        String type = xml.attribute("t");
        int style = integer(xml.attribute("s"), 0);
        boolean hasFormula = false;
        String value = null;
        for (int within = xml.depth(); xml.next(within); ) {
            hasFormula |= xml.is("f");
            if (xml.is("v")) {
                value = xml.text();
            } else if (xml.is("is")) {
                addText(text.set(Span.of(xml.richText())));
                return;
            }
        }
        if (value == null || (value.isEmpty() && !type.equals("str"))) {
            if (hasFormula && number > skippedRows && uncomputed++ == 0) {
                firstUncomputedRow = number;
            }
            return;
        }
        switch (type) {
            case "s" -> addText(strings.get(integer(value, -1), text));
            case "b" -> Tagged.addFixed(Kind.BOOLEAN, 0, value.equals("1") || value.equals("true") ? 1 : 0, cell);
            case "", "n" -> addNumber(value.strip(), style);
            case "d" -> addIsoTime(value);
            default -> addText(Span.of(Xml.unescape(value)));
        }
    }

    private void addText(Span value) {
        if (nullText == null || !nullText.sameBytes(value)) {
            Tagged.add(Kind.TEXT, value, cell);
        }
    }

    private void addNumber(String value, int style) {
        byte[] bytes = value.getBytes(ISO_8859_1);
        if (value.length() > Floats.SAFE_DIGITS && value.matches("-?[1-9]\\d*")) {
            // Excel itself never writes one, and a double would change it.
            Tagged.add(Kind.NUMBER, Span.of(value), cell);
            return;
        }
        try {
            serials.addCell(Floats.parse(bytes, 0, bytes.length, digits), style, cell);
        } catch (NumberFormatException e) {
            throw new Malformed("a cell holds " + Phrases.quote(value) + " as a number");
        }
    }

    private void addIsoTime(String iso) {
        Tagged.add(Kind.TEXT, Span.of(iso), cell);
        Value time = new Value(Field.tagged("", iso.contains("T") ? ColumnType.TIMESTAMP : ColumnType.DATE))
                .open(text.set(cell));
        if (time.kind().isFixed()) {
            cell.clear();
            Tagged.addFixed(time.kind(), time.scale(), time.bits(), cell);
        }
    }

    private static int integer(String text, int otherwise) {
        try {
            return text.isEmpty() ? otherwise : Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new Malformed("it has " + Phrases.quote(text) + " where a whole number should be");
        }
    }
}
