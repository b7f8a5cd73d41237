package dev.tenon.core.shape;

import dev.tenon.core.bytes.Span;
import dev.tenon.core.geometry.GeometryType;
import dev.tenon.core.geometry.WkbReader;
import dev.tenon.spec.GeometryLevel;
import dev.tenon.spec.GeometryRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes shapes from WKB, leaving out what the rules ignore. Each thread needs its own. */
public final class ShapeReader {
    private static final int ALL = Integer.MAX_VALUE;

    private final GeometryRules rules;
    private final WkbReader in = new WkbReader();
    private double[] vertices = new double[16 * Shape.STRIDE];
    private int length;
    private boolean inSurface;

    public ShapeReader(GeometryRules rules) {
        this.rules = rules;
    }

    public Shape read(Span wkb) {
        return geometry(in.reset(wkb).header());
    }

    private Shape geometry(GeometryType type) {
        if (type == GeometryType.POINT) {
            length = 0;
            addVertex();
            return Shape.path(type.code(), in.isEmptyPoint() ? Shape.NO_VERTICES : taken(), Shape.Freedom.NONE);
        } else if (type == GeometryType.POLYHEDRALSURFACE || type == GeometryType.TIN) {
            inSurface = true;
            Shape surface = asWritten(type);
            inSurface = false;
            return surface;
        } else if (rules.strict() || inSurface) {
            return type.body() == GeometryType.Body.POINTS ? path(type, type.code(), lineFreedom()) : asWritten(type);
        }
        return switch (type) {
            case LINESTRING, CIRCULARSTRING, COMPOUNDCURVE -> path(type, GeometryType.LINESTRING.code(), lineFreedom());
            case POLYGON, TRIANGLE, CURVEPOLYGON -> polygon(type);
            default -> collection();
        };
    }

    private Shape.Freedom lineFreedom() {
        return rules.anyDirection() ? Shape.Freedom.DIRECTION : Shape.Freedom.NONE;
    }

    private Shape asWritten(GeometryType type) {
        boolean holdsPaths = type == GeometryType.COMPOUNDCURVE || type == GeometryType.CURVEPOLYGON;
        List<Shape> parts = new ArrayList<>();
        for (int count = in.count(); count > 0; count--) {
            boolean isRing = type.body() == GeometryType.Body.RINGS;
            GeometryType part = isRing ? GeometryType.LINESTRING : in.header();
            boolean isPath = (isRing || holdsPaths) && part.body() == GeometryType.Body.POINTS;
            parts.add(isPath ? path(part, part.code(), Shape.Freedom.NONE) : geometry(part));
        }
        return Shape.of(type.code(), parts, ALL, inSurface);
    }

    private Shape polygon(GeometryType type) {
        List<Shape> rings = new ArrayList<>();
        for (int count = in.count(); count > 0; count--) {
            rings.add(path(
                    type == GeometryType.CURVEPOLYGON ? in.header() : GeometryType.LINESTRING,
                    GeometryType.LINESTRING.code(),
                    Shape.Freedom.START_AND_DIRECTION));
        }
        rings.removeIf(Shape::isEmpty);
        return Shape.of(GeometryType.POLYGON.code(), rings, 1, false);
    }

    private Shape collection() {
        List<Shape> parts = new ArrayList<>();
        for (int count = in.count(); count > 0; count--) {
            parts.add(geometry(in.header()));
        }
        parts.removeIf(Shape::isEmpty);
        return parts.size() == 1 ? parts.get(0) : Shape.of(GeometryType.GEOMETRYCOLLECTION.code(), parts, 0, false);
    }

    private Shape path(GeometryType type, int kind, Shape.Freedom freedom) {
        length = 0;
        if (type == GeometryType.COMPOUNDCURVE) {
            for (int sections = in.count(); sections > 0; sections--) {
                addSection(in.header());
            }
        } else {
            addSection(type);
        }
        if (freedom != Shape.Freedom.START_AND_DIRECTION) {
            return Shape.path(kind, taken(), freedom);
        }
        boolean closed = dropIfRepeats(0);
        return Shape.path(kind, taken(), closed ? freedom : Shape.Freedom.DIRECTION);
    }

    private void addSection(GeometryType type) {
        for (int vertex = 0, count = in.count(); vertex < count; vertex++) {
            addVertex();
            if (vertex == 0) {
                dropIfRepeats(length - 2 * Shape.STRIDE);
            } else if (type == GeometryType.CIRCULARSTRING
                    && vertex % 2 == 0
                    && new Walk(vertices, length / Shape.STRIDE - 3, 1, 3).arcFrom(0) != null) {
                vertices[length - 2 * Shape.STRIDE + Shape.BEND] = 1;
            }
        }
    }

    /** Drops the latest vertex if it is the same as an earlier one. */
    private boolean dropIfRepeats(int earlier) {
        int latest = length - Shape.STRIDE;
        boolean repeats = earlier >= 0
                && earlier < latest
                && Arrays.equals(vertices, earlier, earlier + Shape.STRIDE, vertices, latest, length);
        length = repeats ? latest : length;
        return repeats;
    }

    private void addVertex() {
        if (length == vertices.length) {
            vertices = Arrays.copyOf(vertices, 2 * length);
        }
        in.point();
        // Adding zero turns -0.0 into 0.0.
        vertices[length + Shape.X] = in.x + 0.0;
        vertices[length + Shape.Y] = in.y + 0.0;
        vertices[length + Shape.Z] = rules.level() != GeometryLevel.XY || inSurface ? in.z + 0.0 : Double.NaN;
        vertices[length + Shape.M] = rules.level() == GeometryLevel.FULL ? in.m + 0.0 : Double.NaN;
        vertices[length + Shape.BEND] = Double.NaN;
        length += Shape.STRIDE;
    }

    private double[] taken() {
        return Arrays.copyOf(vertices, length);
    }
}
