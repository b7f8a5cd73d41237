package dev.tenon.formats;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.geometry.Extent;
import dev.tenon.core.geometry.Simplifier;
import dev.tenon.core.geometry.WktWriter;
import dev.tenon.core.table.GeometryValues;
import dev.tenon.core.table.Value;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.value.Kind;

/** One thread's geometries, in the forms that an output can hold. */
public final class Geometries {
    private final Losses losses;
    private final GeometryValues values = new GeometryValues();
    private final Bytes simplified = new Bytes();
    private final Span wkb = new Span();

    private final Extent extent = new Extent();

    public Geometries(Losses losses) {
        this.losses = losses;
    }

    /** Holds until the next call. Throws {@link Malformed}. */
    public Span toWkb(Value value) {
        wkb.set(values.toWkb(value));
        if (values.firstTrait() != null) {
            losses.lose(value, "only GeoJSON can hold " + values.firstTrait() + " that it has", "leave out traits");
        }
        return wkb;
    }

    /** As {@link #toWkb}, and also finds its {@link #extent}. */
    public Span measure(Value value) {
        extent.clear().add(toWkb(value));
        return wkb;
    }

    public Extent extent() {
        return extent;
    }

    /** The measured geometry, in the seven simple types. */
    public Span simplify(Value value, String format) {
        if (extent.isSimple()) {
            return wkb;
        } else if (extent.hasArcs()) {
            losses.lose(value, format + " has no curves", "replace arcs by short lines");
        } else {
            losses.lose(
                    value,
                    format + " has no such type of geometry",
                    "write the plain lines or polygons that it is made of");
        }
        simplified.clear();
        Simplifier.add(wkb, simplified);
        extent.clear().add(wkb.set(simplified));
        return wkb;
    }

    /** The value's text, for an output that has no geometry type. */
    public Span toText(Value value) {
        if (value.kind() != Kind.GEOJSON
                && (value.kind() != Kind.BYTES || !value.field().isGeometry())) {
            return value.text();
        }
        toWkb(value);
        simplified.clear();
        WktWriter.add(wkb, simplified);
        return wkb.set(simplified);
    }
}
