package dev.tenon.formats;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.crs.Crs;
import dev.tenon.core.geometry.Extent;
import dev.tenon.core.geometry.GeoJsonReader;
import dev.tenon.core.geometry.Raster;
import dev.tenon.core.geometry.Simplifier;
import dev.tenon.core.geometry.Wkb;
import dev.tenon.core.geometry.WktReader;
import dev.tenon.core.geometry.WktWriter;
import dev.tenon.core.json.JsonScanner;
import dev.tenon.core.table.Value;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.value.Kind;
import dev.tenon.result.ErrorCode;
import java.util.HexFormat;

/** One thread's way from a geometry column's values, in whatever form they came, to WKB. */
public final class Geometries {
    private final Losses losses;
    private final Bytes converted = new Bytes();
    private final Bytes simplified = new Bytes();
    private final Span wkb = new Span();
    private final WktReader wkt = new WktReader();
    private final GeoJsonReader geoJson = new GeoJsonReader();
    private final Extent extent = new Extent();

    public Geometries(Losses losses) {
        this.losses = losses;
    }

    /** Whether there is no geometry. Empty text is none. */
    public static boolean isAbsent(Value value) {
        return value.kind().isAbsent()
                || (value.kind() == Kind.TEXT && value.content().isEmpty());
    }

    /** Holds until the next call. Throws {@link Malformed}. */
    public Span toWkb(Value value) {
        if (value.kind() == Kind.WKB) {
            return wkb.set(value.content());
        } else if (value.kind() == Kind.RASTER) {
            return Raster.footprint(value.content(), wkb);
        }
        converted.clear();
        Span content = value.kind().isFixed() ? value.text() : value.content();
        boolean isJson = value.kind() != Kind.BYTES && content.data[content.from] == '{';
        int srid = 0;
        try {
            if (isJson) {
                geoJson.addWkb(value.kind() == Kind.TEXT ? JsonScanner.checked(content) : content, converted);
            } else {
                srid = value.kind() == Kind.BYTES ? Wkb.addChecked(content, converted) : readText(content);
            }
        } catch (Malformed e) {
            throw new Malformed(
                    0, e.code(), Losses.unwritable(value, e.problem()).problem());
        }
        if (isJson && geoJson.firstTrait() != null) {
            losses.lose(value, "only GeoJSON can hold " + geoJson.firstTrait() + " that it has", "leave out traits");
        }
        checkSrid(value, srid);
        return wkb.set(converted);
    }

    /** WKT, or WKB in hexadecimal, as PostGIS exports it. */
    private int readText(Span text) {
        if (text.data[text.from] != '0') {
            return wkt.addWkb(text, converted);
        }
        simplified.clear();
        try {
            simplified.add(HexFormat.of().parseHex(text.toString()), 0, text.length() / 2);
        } catch (IllegalArgumentException e) {
            throw new Malformed("the text is neither WKT nor WKB");
        }
        return Wkb.addChecked(wkb.set(simplified), converted);
    }

    private static void checkSrid(Value value, int srid) {
        Crs crs = value.field().spatial().crs();
        if (srid > 0 && (crs == null || !("EPSG:" + srid).equals(crs.code()))) {
            String has = crs == null ? "no CRS. Give the input ?crs=EPSG:" + srid : "the CRS " + crs;
            throw new Malformed(
                    0,
                    ErrorCode.CRS_MISMATCH,
                    Losses.unwritable(value, "its SRID is " + srid + " and the column has " + has)
                            .problem());
        }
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
