package dev.tenon.formats.csv;

import dev.tenon.core.value.Notation;
import dev.tenon.formats.ColumnRules;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.Options;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read one CSV file.
 *
 * @param dialects those that it may be in, with the likeliest first
 * @param skip lines above the header, or -1 to find title lines unaided
 * @param nullText unquoted text that stands for null, beside the empty field
 * @param types the text of {@code types=}
 */
record ReadOptions(
        List<Dialect> dialects,
        Charset charset,
        int skip,
        boolean header,
        boolean padRows,
        @Nullable String nullText,
        ColumnRules columns,
        @Nullable String types) {

    Notation notation() {
        return columns.notation();
    }

    static ReadOptions of(Inlet inlet, Options options, byte usualDelimiter) {
        Dialect given = Dialect.of(options, usualDelimiter);
        List<Dialect> dialects = new ArrayList<>(List.of(given));
        if (options.text("delimiter") == null) {
            for (byte delimiter : new byte[] {',', ';', '\t', '|'}) {
                if (delimiter != usualDelimiter && delimiter != given.quote()) {
                    dialects.add(new Dialect(delimiter, given.quote()));
                }
            }
        }
        String ragged = options.text("ragged");
        if (ragged != null && !ragged.equals("pad")) {
            throw options.invalid("ragged", "pad");
        }
        String nullText = options.text("null");
        return new ReadOptions(
                dialects,
                options.charset("encoding"),
                options.count("skip"),
                options.flag("header", true),
                ragged != null,
                nullText == null || nullText.isEmpty() ? null : nullText,
                new ColumnRules(inlet, options, true),
                options.text("types"));
    }
}
