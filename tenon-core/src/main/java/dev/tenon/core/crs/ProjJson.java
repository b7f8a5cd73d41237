package dev.tenon.core.crs;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.json.JsonNode;
import dev.tenon.core.json.JsonText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads and writes a CRS as PROJJSON. */
final class ProjJson {
    private ProjJson() {}

    static String code(JsonNode crs) {
        JsonNode id = crs.get("ids").items().isEmpty()
                ? crs.get("id")
                : crs.get("ids").items().get(0);
        return id.get("authority").text() + ":" + id.get("code").text();
    }

    static @Nullable Definition definition(JsonNode whole) {
        List<JsonNode> components = whole.get("components").items();
        JsonNode crs = components.isEmpty() ? whole : components.get(0);
        crs = crs.get("source_crs").kind().isAbsent() ? crs : crs.get("source_crs");
        boolean projected = !crs.get("base_crs").kind().isAbsent();
        Datum datum = datum(projected ? crs.get("base_crs") : crs);
        List<JsonNode> axes = crs.get("coordinate_system").get("axis").items();
        if (datum == null || axes.isEmpty()) {
            return null;
        }
        Map<String, Double> parameters = new HashMap<>();
        for (JsonNode parameter : crs.get("conversion").get("parameters").items()) {
            String name = parameter.get("name").text();
            Parameter known = Parameter.named(name);
            double unit = unit(parameter.get("unit"));
            parameters.put(
                    Parameter.key(name),
                    parameter.get("value").number(0)
                            * (known == null ? 1 : known.isAngle() ? CrsWkt.degrees(unit) : unit));
        }
        String method = crs.get("conversion").get("method").get("name").text();
        return Definition.of(
                crs.get("name").text(),
                datum,
                method,
                parameters,
                unit(axes.get(0).get("unit")),
                components.isEmpty());
    }

    private static @Nullable Datum datum(JsonNode crs) {
        JsonNode datum = crs.get("datum").kind().isAbsent() ? crs.get("datum_ensemble") : crs.get("datum");
        JsonNode shape = datum.get("ellipsoid");
        double major = measure(shape.get("semi_major_axis"), measure(shape.get("radius"), 0));
        if (major == 0) {
            return null;
        }
        double minor = measure(shape.get("semi_minor_axis"), major);
        double inverseFlattening = shape.get("inverse_flattening").number(minor == major ? 0 : major / (major - minor));
        JsonNode meridian = datum.get("prime_meridian");
        JsonNode longitude = meridian.get("longitude");
        return new Datum(
                datum.get("name").text(),
                crs.get("name").text(),
                new Datum.Ellipsoid(shape.get("name").text(), major, inverseFlattening),
                meridian.kind().isAbsent() ? "Greenwich" : meridian.get("name").text(),
                longitude.number(measure(longitude, 0) / Definition.DEGREE));
    }

    /** A bare number, or one with its unit. */
    private static double measure(JsonNode node, double otherwise) {
        return node.number(node.get("value").number(otherwise) * unit(node.get("unit")));
    }

    private static double unit(JsonNode unit) {
        return unit.text().equals("degree")
                ? Definition.DEGREE
                : unit.get("conversion_factor").number(1);
    }

    /** Null if the definition is not the whole CRS, or has a projection with no known spelling. */
    static @Nullable String of(Definition definition, @Nullable String code) {
        Method method = Method.of(definition);
        if (!definition.isWhole() || (method == null && !definition.isGeographic())) {
            return null;
        }
        String[] parts = code == null ? new String[0] : code.split(":", 2);
        String id = code == null
                ? ""
                : ",\"id\":{\"authority\":\"" + parts[0] + "\",\"code\":"
                        + (parts[1].matches("[1-9]\\d*") ? parts[1] : JsonText.quote(parts[1])) + "}";
        if (method == null) {
            return "{" + geographic(definition.datum(), definition.unit()) + id + "}";
        }
        String length = unit("LinearUnit", CrsWkt.unitName(definition.unit()), definition.unit());
        StringJoiner parameters = new StringJoiner(",", "[", "]");
        for (String title : method.parameterTitles()) {
            Parameter parameter = requireNonNull(Parameter.named(title));
            parameters.add("{" + name(title) + ",\"value\":" + CrsWkt.number(parameter.in(definition.parameters()))
                    + ",\"unit\":\"" + (parameter.isAngle() ? "degree" : parameter.isLength() ? "metre" : "unity")
                    + "\"}");
        }
        return "{\"type\":\"ProjectedCRS\"," + name(definition.name()) + ",\"base_crs\":{"
                + geographic(definition.datum(), Definition.DEGREE) + "},\"conversion\":{" + name("unnamed")
                + ",\"method\":{" + name(method.title()) + "},\"parameters\":" + parameters + "},"
                + axes("Cartesian", axis("Easting", "E", "east", length), axis("Northing", "N", "north", length)) + id
                + "}";
    }

    private static String geographic(Datum datum, double unit) {
        Datum.Ellipsoid shape = datum.ellipsoid();
        String size = shape.inverseFlattening() == 0
                ? "\"radius\":"
                : "\"inverse_flattening\":" + CrsWkt.number(shape.inverseFlattening()) + ",\"semi_major_axis\":";
        String angle = CrsWkt.degrees(unit) == 1 ? "\"degree\"" : unit("AngularUnit", "grad", unit);
        return "\"type\":\"GeographicCRS\"," + name(datum.crsName())
                + ",\"datum\":{\"type\":\"GeodeticReferenceFrame\"," + name(datum.name()) + ",\"ellipsoid\":{"
                + name(shape.name()) + "," + size + CrsWkt.number(shape.semiMajor()) + "},\"prime_meridian\":{"
                + name(datum.meridian()) + ",\"longitude\":" + CrsWkt.number(datum.meridianDegrees()) + "}},"
                + axes(
                        "ellipsoidal",
                        axis("Geodetic latitude", "Lat", "north", angle),
                        axis("Geodetic longitude", "Lon", "east", angle));
    }

    private static String axes(String subtype, String first, String second) {
        return "\"coordinate_system\":{\"subtype\":\"" + subtype + "\",\"axis\":[" + first + "," + second + "]}";
    }

    private static String axis(String name, String abbreviation, String direction, String unit) {
        return "{" + name(name) + ",\"abbreviation\":\"" + abbreviation + "\",\"direction\":\"" + direction
                + "\",\"unit\":" + unit + "}";
    }

    private static String unit(String type, String name, double factor) {
        return factor == 1
                ? "\"metre\""
                : "{\"type\":\"" + type + "\"," + name(name) + ",\"conversion_factor\":" + CrsWkt.number(factor) + "}";
    }

    private static String name(String name) {
        return "\"name\":" + JsonText.quote(name);
    }
}
