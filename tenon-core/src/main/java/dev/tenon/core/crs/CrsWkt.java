package dev.tenon.core.crs;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.value.Floats;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a CRS from WKT 1, ESRI's dialect of it or WKT 2, and writes WKT 1. */
final class CrsWkt {
    private static final String[] PROJECTED = {"PROJCS", "PROJCRS", "PROJECTEDCRS"};
    private static final String[] GEOGRAPHIC = {
        "GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS", "BASEGEOGCRS", "BASEGEODCRS"
    };
    private static final String[] UNITS = {"UNIT", "LENGTHUNIT", "ANGLEUNIT", "SCALEUNIT"};

    /** Dialects differ on its unit, and no other meridian is given in anything but degrees. */
    private static final double PARIS = 2.33722917;

    private CrsWkt() {}

    static String code(WktNode wkt) {
        WktNode id = wkt.child("AUTHORITY", "ID");
        return id == null ? "" : id.text(0) + ":" + id.text(1);
    }

    static @Nullable Definition definition(WktNode wkt) {
        WktNode source = Objects.requireNonNullElse(wkt.child("SOURCECRS"), wkt);
        WktNode projected = source.find(PROJECTED);
        WktNode geographic = source.find(GEOGRAPHIC);
        Datum datum = geographic == null ? null : datum(geographic);
        if (geographic == null || datum == null) {
            return null;
        }
        boolean isWhole = source.find("VERT_CS", "VERTCRS") == null;
        double angleUnit = unit(geographic, Definition.DEGREE);
        if (projected == null) {
            return Definition.of(geographic.text(0), datum, "", Map.of(), angleUnit, isWhole);
        }
        double lengthUnit = unit(projected, 1);
        WktNode conversion = Objects.requireNonNullElse(projected.child("CONVERSION"), projected);
        Map<String, Double> parameters = new HashMap<>();
        for (WktNode node : conversion.children()) {
            if (node.keyword().equals("PARAMETER")) {
                Parameter known = Parameter.named(node.text(0));
                double factor = known == null || known == Parameter.SCALE
                        ? 1
                        : known.isLength() ? unit(node, lengthUnit) : degrees(unit(node, angleUnit));
                parameters.put(Parameter.key(node.text(0)), node.number(1) * factor);
            }
        }
        WktNode method = conversion.child("PROJECTION", "METHOD");
        return method == null
                ? null
                : Definition.of(projected.text(0), datum, method.text(0), parameters, lengthUnit, isWhole);
    }

    /** Exactly 1 for a degree, however many of its digits were written. */
    static double degrees(double radians) {
        return Definition.close(radians, Definition.DEGREE) ? 1 : radians / Definition.DEGREE;
    }

    private static @Nullable Datum datum(WktNode geographic) {
        WktNode datum = geographic.child("DATUM", "ENSEMBLE", "GEODETICDATUM", "TRF");
        WktNode shape = geographic.find("SPHEROID", "ELLIPSOID");
        if (datum == null || shape == null) {
            return null;
        }
        WktNode meridian = geographic.child("PRIMEM");
        return new Datum(
                datum.text(0),
                geographic.text(0),
                new Datum.Ellipsoid(shape.text(0), shape.number(1) * unit(shape, 1), shape.number(2)),
                meridian == null ? "Greenwich" : meridian.text(0),
                meridian == null ? 0 : meridian.text(0).equals("Paris") ? PARIS : meridian.number(1));
    }

    private static double unit(WktNode node, double otherwise) {
        WktNode axis = node.child("AXIS");
        WktNode unit = node.child(UNITS) != null || axis == null ? node.child(UNITS) : axis.child(UNITS);
        return unit == null ? otherwise : unit.number(1);
    }

    /** Null if the definition is not the whole CRS, or has a projection with no known spelling. */
    static @Nullable String of(Definition definition, @Nullable String code) {
        Method method = Method.of(definition);
        if (!definition.isWhole() || (method == null && !definition.isGeographic())) {
            return null;
        }
        String authority = code == null ? "" : ",AUTHORITY[\"" + code.replace(":", "\",\"") + "\"]";
        if (method == null) {
            return "GEOGCS[" + geographic(definition.datum(), definition.unit()) + authority + "]";
        }
        StringBuilder wkt = new StringBuilder("PROJCS[" + quote(definition.name()) + ",GEOGCS["
                + geographic(definition.datum(), Definition.DEGREE) + "],PROJECTION[" + quote(method.wktName()) + "]");
        for (String title : method.parameterTitles()) {
            Parameter parameter = requireNonNull(Parameter.named(title));
            double value = parameter.in(definition.parameters()) / (parameter.isLength() ? definition.unit() : 1);
            wkt.append(",PARAMETER[" + quote(parameter.wktName()) + "," + number(value) + "]");
        }
        return wkt + ",UNIT[" + quote(unitName(definition.unit())) + "," + number(definition.unit()) + "]" + authority
                + "]";
    }

    private static String geographic(Datum datum, double unit) {
        Datum.Ellipsoid shape = datum.ellipsoid();
        return quote(datum.crsName()) + ",DATUM[" + quote(datum.name()) + ",SPHEROID[" + quote(shape.name()) + ","
                + number(shape.semiMajor()) + "," + number(shape.inverseFlattening()) + "]],PRIMEM["
                + quote(datum.meridian()) + "," + number(datum.meridianDegrees()) + "],UNIT["
                + quote(degrees(unit) == 1 ? "degree" : "grad") + "," + number(unit) + "]";
    }

    static String unitName(double metres) {
        return metres == 1
                ? "metre"
                : metres == 0.3048 ? "foot" : Definition.close(metres, 1200.0 / 3937) ? "US survey foot" : "unknown";
    }

    static String number(double value) {
        Bytes digits = new Bytes();
        Floats.addShortest(value, digits);
        return digits.toString();
    }

    private static String quote(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
