package dev.tenon.formats.xlsx;

import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.core.table.Source;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.Choices;
import dev.tenon.formats.ColumnRules;
import dev.tenon.formats.Format;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.Losses;
import dev.tenon.formats.Options;
import dev.tenon.formats.Outlet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One sheet of an Office Open XML workbook. */
public final class XlsxFormat implements Format {
    public static final Format INSTANCE = new XlsxFormat();

    private XlsxFormat() {}

    @Override
    public String name() {
        return "xlsx";
    }

    @Override
    public Source read(Inlet inlet, Options options) {
        String wanted = options.text("sheet");
        String nullText = options.text("null");
        String uncomputed = options.text("uncomputed");
        if (uncomputed != null && !uncomputed.matches("null|fail")) {
            throw options.invalid("uncomputed", "null or fail");
        }
        SheetTable.Settings settings = new SheetTable.Settings(
                options.count("skip"),
                options.flag("header", true),
                nullText,
                "null".equals(uncomputed),
                new ColumnRules(inlet, options, true));
        options.refuseUnknown();
        try (Book book = new Book(inlet.file(), inlet.context().execution())) {
            String sheet = Choices.pick(inlet, "sheet", wanted, book.sheetNames(), book::filledSheets);
            Source source = new SheetTable(inlet, book, sheet, settings).read();
            inlet.context().progress().accept(Math.max(0, inlet.storedBytes()));
            return source;
        } catch (IOException e) {
            throw inlet.failure(e);
        } catch (Malformed e) {
            throw e.at(inlet.name());
        }
    }

    @Override
    public Sink write(Outlet outlet, Schema schema, Options options) {
        Losses losses = new Losses(outlet, options);
        String sheet = options.text("sheet");
        options.refuseUnknown();
        if (sheet != null && !sheet.matches("(?!')[^\\p{Cntrl}/\\\\?*\\[\\]:]{1,31}(?<!')")) {
            throw options.invalid("sheet", "up to 31 characters, and none of / \\ ? * [ ] :");
        } else if (sheet != null) {
            refuseToDropSheets(outlet, sheet);
        }
        return new XlsxSink(outlet, schema, losses, sheet == null ? "Sheet1" : sheet);
    }

    /** Whoever names a sheet of an existing workbook expects its other sheets to stay. */
    private static void refuseToDropSheets(Outlet outlet, String sheet) {
        Path path = outlet.path();
        if (path == null || !Files.exists(path)) {
            return;
        }
        List<String> others;
        try (Book book = new Book(path, outlet.workspace().execution())) {
            others = book.sheetNames().stream()
                    .filter(name -> !name.equalsIgnoreCase(sheet))
                    .toList();
        } catch (IOException | Malformed noWorkbook) {
            return;
        }
        if (!others.isEmpty()) {
            throw Failures.badOption("Cannot write " + outlet.name() + ": a workbook is written whole, so "
                    + Phrases.list(others) + " would be lost. Write to another file.");
        }
    }
}
