package dev.tenon.formats.xlsx;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.Field;
import dev.tenon.core.table.Source;
import dev.tenon.core.table.Survey;
import dev.tenon.core.table.UniqueNames;
import dev.tenon.core.table.Value;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.ColumnRules;
import dev.tenon.formats.HeaderNotes;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.Spool;
import dev.tenon.formats.SpooledSource;
import dev.tenon.result.ErrorCode;
import dev.tenon.spec.ColumnType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a sheet once, into a spool, since a column's type comes from all its cells. */
final class SheetTable {
    /** @param skip rows above the header, or -1 to find title rows unaided */
    record Settings(int skip, boolean header, @Nullable String nullText, boolean allowsUncomputed, ColumnRules rules) {}

    private final Inlet inlet;
    private final Book book;
    private final String sheet;
    private final Settings settings;
    private final SharedStrings strings;
    private final Serials serials;

    SheetTable(Inlet inlet, Book book, String sheet, Settings settings) {
        this.inlet = inlet;
        this.book = book;
        this.sheet = sheet;
        this.settings = settings;
        strings = book.readStrings();
        serials = book.readStyles();
    }

    Source read() {
        // A table need not start in column A. Should a late row reach further left, it is read again from there.
        Source source = read(SheetRows.MOST_COLUMNS);
        return source != null ? source : requireNonNull(read(0));
    }

    private @Nullable Source read(int leftmost) {
        Spool spool = new Spool(book.execution());
        Source source = null;
        try (Xml xml = book.openSheet(sheet)) {
            SheetRows rows = new SheetRows(xml, strings, serials, settings.nullText, settings.skip);
            try {
                source = new Reading(rows, spool).run(leftmost);
            } catch (Malformed e) {
                throw e.at(inlet.name() + ", sheet " + Phrases.quote(sheet)
                        + (e.code() == ErrorCode.LIMIT_EXCEEDED && rows.number > 0 ? ", row " + rows.number : ""));
            }
            return source;
        } finally {
            if (source == null) {
                spool.close();
            }
        }
    }

    private final class Reading {
        private final SheetRows rows;
        private final Spool spool;
        private final List<Survey> surveys = new ArrayList<>();
        private final Value value = new Value(Field.tagged("", ColumnType.MIXED));
        private final Span cell = new Span();
        private int firstColumn;
        private boolean keepsEmptyRows;
        private boolean hasData;
        private boolean endsInTotals;
        private int lastNumber;
        private long emptyRows;
        private long keptEmptyRows;

        Reading(SheetRows rows, Spool spool) {
            this.rows = rows;
            this.spool = spool;
        }

        @Nullable
        Source run(int leftmost) {
            List<SheetTop.Row> top = new ArrayList<>();
            for (long bytes = 0;
                    top.size() < SheetTop.MOST_ROWS && bytes < 1 << 24 && rows.next();
                    bytes += rows.cells.length()) {
                if (rows.number > settings.skip) {
                    top.add(SheetTop.Row.of(rows));
                }
            }
            if (top.isEmpty()) {
                throw new Malformed(
                        settings.skip > 0 ? "it has nothing after the rows that skip= passes over" : "it is empty");
            }
            int header = settings.header && settings.skip < 0
                    ? new SheetTop(inlet, top, settings.rules.names()).findHeader()
                    : 0;
            List<SheetTop.Row> table = top.subList(header, top.size());
            firstColumn = Math.min(
                    leftmost,
                    table.stream().mapToInt(SheetTop.Row::firstColumn).min().orElseThrow());
            keepsEmptyRows = inlet.context().purpose().keepsEmptyRows()
                    || table.stream().allMatch(row -> row.texts().size() == firstColumn + 1);
            lastNumber = table.get(0).number() - (settings.header ? 0 : 1);
            emptyRows = table.get(0).number() - 1L - Math.max(0, settings.skip) - header;
            table.stream().skip(settings.header ? 1 : 0).forEach(row -> add(row.number(), row.cells()));
            while (rows.next()) {
                if (rows.firstColumn < firstColumn) {
                    return null;
                }
                add(rows.number, new Span().set(rows.cells));
            }
            List<String> titles = top.subList(0, header).stream()
                    .map(title -> title.texts().get(title.firstColumn()))
                    .toList();
            return source(
                    titles,
                    settings.header
                            ? table.get(0)
                                    .texts()
                                    .subList(firstColumn, table.get(0).texts().size())
                            : List.of());
        }

        private void add(int number, Span cells) {
            for (int empty = lastNumber + 1; empty < number; empty++) {
                if (keepsEmptyRows && hasData) {
                    spool.add(empty, cell.set(cells.data, 0, 0));
                    keptEmptyRows++;
                } else {
                    emptyRows++;
                }
            }
            lastNumber = number;
            hasData = true;
            // Each empty column to the left is one separator.
            cells.from += firstColumn;
            spool.add(number, cells);
            for (int column = 0, from = cells.from; from <= cells.to; column++, from = cell.to + 1) {
                if (column == surveys.size()) {
                    surveys.add(new Survey());
                }
                surveys.get(column).add(value.open(cell.set(cells.data, from, Cells.end(cells.data, from, cells.to))));
            }
            endsInTotals = cells.length() < 1 << 12
                    && HeaderNotes.isTotals(
                            cell.set(cells.data, cells.from, Cells.end(cells.data, cells.from, cells.to)));
        }

        private Source source(List<String> titles, List<String> header) {
            if (rows.uncomputed > 0 && !settings.allowsUncomputed) {
                throw new Malformed("it has " + Phrases.count(rows.uncomputed, "formula")
                        + " with no saved result, the first in row " + rows.firstUncomputedRow
                        + ". Save the workbook in a spreadsheet program, or read null for those with "
                        + Phrases.withOption(inlet.location(), "uncomputed=null"));
            }
            List<String> written = new ArrayList<>(header);
            written.addAll(Collections.nCopies(Math.max(0, surveys.size() - header.size()), ""));
            List<String> names = UniqueNames.forHeader(written);
            List<Field> fields = new ArrayList<>();
            for (String name : names) {
                fields.add((fields.size() < surveys.size() ? surveys.get(fields.size()) : new Survey()).field(name));
            }
            String place = inlet.name() + ", sheet " + Phrases.quote(sheet) + ", row ";
            SpooledSource source =
                    new SpooledSource(inlet, settings.rules.schema(fields), spool, place, titles.size() + emptyRows);
            HeaderNotes.of(titles, emptyRows, settings.header ? written : List.of(), names)
                    .forEach(source::note);
            if (keptEmptyRows > 0) {
                source.note(HeaderNotes.onKeptRows(keptEmptyRows));
            }
            if (endsInTotals) {
                source.note(HeaderNotes.onTotals());
            }
            if (rows.uncomputed > 0) {
                source.note("read null for " + Phrases.count(rows.uncomputed, "formula") + " with no saved result.");
            }
            return source;
        }
    }
}
