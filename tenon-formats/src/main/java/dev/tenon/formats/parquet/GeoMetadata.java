package dev.tenon.formats.parquet;

import dev.tenon.core.crs.Crs;
import dev.tenon.core.geometry.Dimensions;
import dev.tenon.core.geometry.Extent;
import dev.tenon.core.geometry.GeometryType;
import dev.tenon.core.json.JsonNode;
import dev.tenon.core.json.JsonText;
import dev.tenon.core.table.Field;
import dev.tenon.core.table.Spatial;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.core.value.Kind;
import dev.tenon.formats.Losses;
import dev.tenon.spec.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.parquet.format.EdgeInterpolationAlgorithm;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.GeographyType;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Which of a file's columns are geometry, by GeoParquet's metadata or by Parquet's own types, and the writing of both. */
final class GeoMetadata {
    private static final String GEO = "geo";

    /** As {@link #GEO}, for columns with curves or surfaces, which neither specification allows. */
    private static final String BEYOND_GEO = "tenon:geometry";

    private static final String NO_CRS = "srid:0";

    /**
     * A geometry column.
     *
     * @param nativeType what its nested coordinates make, or null if it is WKB
     * @param edges how they run between vertices, or null if they are straight
     */
    record Column(
            @Nullable Crs crs,
            @Nullable GeometryType nativeType,
            @Nullable EdgeInterpolationAlgorithm edges) {
        Field field(String name) {
            return Field.tagged(name, ColumnType.GEOMETRY)
                    .asGeometry(new Spatial(crs, true, false))
                    .withOrigin(edges);
        }
    }

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, JsonNode> columns = new HashMap<>();

    GeoMetadata(FileMetaData footer) {
        for (KeyValue pair : footer.isSetKey_value_metadata() ? footer.key_value_metadata : List.<KeyValue>of()) {
            values.put(pair.key, Objects.requireNonNullElse(pair.value, ""));
        }
        try {
            for (String key : List.of(GEO, BEYOND_GEO)) {
                columns.putAll(JsonNode.parse(values.getOrDefault(key, "{}"))
                        .get("columns")
                        .members());
            }
        } catch (Malformed e) {
            throw new Malformed("its geo metadata is not JSON: " + e.problem());
        }
    }

    @Nullable
    Column of(Shape shape) {
        JsonNode stated = columns.get(shape.name());
        boolean isBytes = shape.form() == Shape.Form.LEAF && shape.element().type == Type.BYTE_ARRAY;
        LogicalType logical = shape.element().logicalType;
        if (stated != null) {
            String encoding = stated.get("encoding").text();
            GeometryType nativeType = Stream.of(GeometryType.values())
                    .filter(type -> type.code() <= 6 && type.name().equalsIgnoreCase(encoding))
                    .findFirst()
                    .orElse(null);
            if (nativeType == null ? !isBytes : shape.form() == Shape.Form.LEAF) {
                throw new Malformed("column " + Phrases.quote(shape.name()) + " is not stored as its geometry encoding "
                        + Phrases.quote(encoding) + " asks");
            }
            Kind crs = stated.get("crs").kind();
            return new Column(
                    crs == Kind.MISSING
                            ? Crs.WGS84
                            : crs == Kind.NULL
                                    ? null
                                    : Crs.parse(stated.get("crs").text()),
                    nativeType,
                    stated.get("edges").text().equals("spherical") ? EdgeInterpolationAlgorithm.SPHERICAL : null);
        } else if (isBytes && logical != null && logical.isSetGEOGRAPHY()) {
            return new Column(
                    crs(logical.getGEOGRAPHY().crs),
                    null,
                    Objects.requireNonNullElse(logical.getGEOGRAPHY().algorithm, EdgeInterpolationAlgorithm.SPHERICAL));
        }
        return isBytes && logical != null && logical.isSetGEOMETRY()
                ? new Column(crs(logical.getGEOMETRY().crs), null, null)
                : null;
    }

    private @Nullable Crs crs(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return Crs.WGS84;
        }
        return text.equals(NO_CRS)
                ? null
                : Crs.parse(
                        text.startsWith("projjson:")
                                ? values.getOrDefault(text.substring("projjson:".length()), text)
                                : text);
    }

    /** Gathers the metadata of the geometry columns that were written. */
    static final class Writer {
        private final Map<String, Map<String, String>> byKey = new LinkedHashMap<>();

        /** Also gives the element its type. */
        void add(Field field, SchemaElement element, Extent extent, Losses losses) {
            Crs crs = field.spatial().crs();
            boolean isDefault = crs != null && crs.sameAs(Crs.WGS84);
            String json = crs == null || isDefault ? null : crs.projJson();
            String text = crs == null ? NO_CRS : isDefault ? null : json != null ? json : crs.text();
            EdgeInterpolationAlgorithm edges =
                    field.origin() instanceof EdgeInterpolationAlgorithm algorithm ? algorithm : null;
            if (!extent.isSimple()) {
                losses.remark("GeoParquet has no curves or surfaces, so other programs will see column "
                        + Phrases.quote(field.name()) + " as plain WKB.");
            } else if (edges != null) {
                element.setLogicalType(
                        LogicalType.GEOGRAPHY(new GeographyType().setCrs(text).setAlgorithm(edges)));
            } else {
                element.setLogicalType(LogicalType.GEOMETRY(new org.apache.parquet.format.GeometryType().setCrs(text)));
            }
            if (edges == null || edges == EdgeInterpolationAlgorithm.SPHERICAL) {
                String members = (isDefault
                                ? ""
                                : ",\"crs\":"
                                        + (crs == null ? "null" : json != null ? json : JsonText.quote(crs.text())))
                        + (edges == null ? box(extent) : ",\"edges\":\"spherical\"");
                byKey.computeIfAbsent(extent.isSimple() ? GEO : BEYOND_GEO, key -> new LinkedHashMap<>())
                        .put(field.name(), "{\"encoding\":\"WKB\",\"geometry_types\":" + types(extent) + members + "}");
            }
        }

        /** An empty list stands for any, and the specification has no names for measures. */
        private static String types(Extent extent) {
            StringJoiner types = new StringJoiner(",", "[", "]");
            Set<Dimensions> dimensions = extent.dimensions();
            if (dimensions.equals(Set.of(Dimensions.XY)) || dimensions.equals(Set.of(Dimensions.Z))) {
                extent.types()
                        .forEach(type ->
                                types.add("\"" + type.title() + (dimensions.contains(Dimensions.Z) ? " Z\"" : "\"")));
            }
            return types.toString();
        }

        private static String box(Extent extent) {
            return extent.isEmpty() || extent.hasNonFinite() || extent.has(Extent.Z)
                    ? ""
                    : ",\"bbox\":"
                            + List.of(
                                    extent.least(Extent.X),
                                    extent.least(Extent.Y),
                                    extent.greatest(Extent.X),
                                    extent.greatest(Extent.Y));
        }

        List<KeyValue> keyValues() {
            List<KeyValue> pairs = new ArrayList<>();
            byKey.forEach((key, columns) -> {
                StringJoiner members = new StringJoiner(",");
                columns.forEach((name, json) -> members.add(JsonText.quote(name) + ":" + json));
                String primary = JsonText.quote(columns.keySet().iterator().next());
                pairs.add(new KeyValue(key)
                        .setValue("{\"version\":\"1.1.0\",\"primary_column\":" + primary + ",\"columns\":{" + members
                                + "}}"));
            });
            return pairs;
        }
    }
}
