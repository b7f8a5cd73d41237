package dev.tenon.core.geometry;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.value.Floats;

/** Turns WKB into ISO WKT, with each ordinate's shortest digits. */
public final class WktWriter {
    private final WkbReader in;
    private final Bytes out;

    private WktWriter(Span wkb, Bytes out) {
        in = new WkbReader().reset(wkb);
        this.out = out;
    }

    public static void add(Span wkb, Bytes out) {
        new WktWriter(wkb, out).geometry(GeometryType.GEOMETRYCOLLECTION, Dimensions.XY);
    }

    private void geometry(GeometryType parent, Dimensions ofParent) {
        GeometryType type = in.header();
        Dimensions dimensions = in.dimensions;
        if (type != parent.usualPart() || dimensions != ofParent) {
            out.add(type.name());
            out.add(dimensions == Dimensions.XY ? " " : " " + dimensions + " ");
        }
        if (type != GeometryType.POINT) {
            list(type, dimensions);
            return;
        }
        in.point();
        if (in.isEmptyPoint()) {
            out.add("EMPTY");
        } else {
            out.add('(');
            point();
            out.add(')');
        }
    }

    private void list(GeometryType type, Dimensions dimensions) {
        int count = in.count();
        for (int item = 0; item < count; item++) {
            out.add(item == 0 ? '(' : ',');
            switch (type.body()) {
                case POINT, POINTS -> {
                    in.point();
                    point();
                }
                case RINGS -> list(GeometryType.LINESTRING, dimensions);
                case PARTS -> geometry(type, dimensions);
            }
        }
        out.add(count == 0 ? "EMPTY" : ")");
    }

    private void point() {
        Floats.addShortest(in.x, out);
        ordinate(in.y);
        if (in.dimensions.hasZ()) {
            ordinate(in.z);
        }
        if (in.dimensions.hasM()) {
            ordinate(in.m);
        }
    }

    private void ordinate(double value) {
        out.add(' ');
        Floats.addShortest(value, out);
    }
}
