package dev.tenon.formats.csv;

import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.core.table.Source;
import dev.tenon.formats.Format;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.Options;
import dev.tenon.formats.Outlet;
import dev.tenon.formats.TextInput;

/** CSV and TSV, which differ only in the separator that they write, and that they try first when reading. */
public final class CsvFormat implements Format {
    public static final Format CSV = new CsvFormat("csv", ',');
    public static final Format TSV = new CsvFormat("tsv", '\t');

    private final String name;
    private final byte usualDelimiter;

    private CsvFormat(String name, char usualDelimiter) {
        this.name = name;
        this.usualDelimiter = (byte) usualDelimiter;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isUntyped() {
        return true;
    }

    @Override
    public Source read(Inlet inlet, Options options) {
        ReadOptions settings = ReadOptions.of(inlet, options, usualDelimiter);
        options.refuseUnknown();
        TextInput text = new TextInput(inlet, settings.charset());
        try {
            text.skipByteOrderMark();
            return new CsvSource(inlet, text, settings, new HeaderFinder(inlet, text, settings).find());
        } catch (RuntimeException e) {
            text.close();
            throw e;
        }
    }

    @Override
    public Sink write(Outlet outlet, Schema schema, Options options) {
        return new CsvSink(outlet, schema, options, usualDelimiter);
    }
}
