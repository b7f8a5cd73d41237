package dev.tenon.formats.json;

import java.util.Arrays;
import dev.tenon.core.bytes.Bytes;
import dev.tenon.formats.Geometries;
import dev.tenon.core.json.JsonText;
import dev.tenon.core.value.Kind;
import dev.tenon.formats.Losses;
import dev.tenon.core.table.RowValues;
import dev.tenon.core.table.Schema;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Tagged;
import dev.tenon.core.table.Value;

/** Writes some of a row's columns as the members of an object. Each thread needs its own. */
final class ObjectWriter {
    private final int[] columns;
    private final Span[] names;
    private final Losses losses;
    private final Geometries geometries;

    ObjectWriter(Schema schema, int[] columns, Losses losses) {
        this.columns = columns;
        this.losses = losses;
        geometries = new Geometries(losses);
        names = Arrays.stream(columns).mapToObj(column -> name(schema.name(column))).toArray(Span[]::new);
    }

    /** What comes before a member's value, with the comma that comes before it. */
    static Span name(String name) {
        return Span.of("," + JsonText.quote(name) + ":");
    }

    void addObject(RowValues row, Bytes out) {
        int start = out.length();
        for (int i = 0; i < columns.length; i++) {
            Value value = row.get(columns[i]);
            if (value.kind() != Kind.MISSING) {
                out.add(names[i]);
                addValue(value, out);
            }
        }
        if (out.length() == start) {
            out.add(',');
        }
        out.array()[start] = '{';
        out.add('}');
    }

    void addValue(Value value, Bytes out) {
        Kind kind = value.kind();
        if (kind == Kind.NUMBER || kind == Kind.NESTED) {
            out.add(value.content());
        } else if (kind == Kind.TEXT) {
            JsonText.addString(value.content(), out);
        } else if (kind.isAbsent()) {
            out.add("null");
        } else if (kind != Kind.BOOLEAN && !kind.isNumber()) {
            JsonText.addString(geometries.toText(value), out);
        } else if (value.isFinite()) {
            Tagged.addText(kind, value.scale(), value.bits(), out);
        } else {
            losses.lose(value, "JSON has no such number", "write null for NaN and infinity");
            out.add("null");
        }
    }
}
