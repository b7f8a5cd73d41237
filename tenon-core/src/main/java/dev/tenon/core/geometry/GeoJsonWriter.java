package dev.tenon.core.geometry;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.value.Floats;

/** Turns WKB of the simple types into GeoJSON. It leaves out measures, and a Z that is NaN. */
public final class GeoJsonWriter {
    private final WkbReader in;
    private final Bytes out;

    private GeoJsonWriter(Span wkb, Bytes out) {
        in = new WkbReader().reset(wkb);
        this.out = out;
    }

    public static void add(Span wkb, Bytes out) {
        new GeoJsonWriter(wkb, out).geometry();
    }

    private void geometry() {
        GeometryType type = in.header();
        out.add("{\"type\":\"");
        out.add(type.title());
        out.add(type == GeometryType.GEOMETRYCOLLECTION ? "\",\"geometries\":" : "\",\"coordinates\":");
        content(type);
        out.add('}');
    }

    private void content(GeometryType type) {
        out.add('[');
        if (type == GeometryType.POINT) {
            position();
        } else {
            for (int item = 0, count = in.count(); item < count; item++) {
                if (item > 0) {
                    out.add(',');
                }
                switch (type) {
                    case LINESTRING -> content(GeometryType.POINT);
                    case POLYGON -> content(GeometryType.LINESTRING);
                    case GEOMETRYCOLLECTION -> geometry();
                    default -> content(in.header());
                }
            }
        }
        out.add(']');
    }

    private void position() {
        in.point();
        if (in.isEmptyPoint()) {
            return;
        }
        Floats.addShortest(in.x, out);
        out.add(',');
        Floats.addShortest(in.y, out);
        if (!Double.isNaN(in.z)) {
            out.add(',');
            Floats.addShortest(in.z, out);
        }
    }
}
