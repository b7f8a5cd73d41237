package dev.tenon.core.value;

/** The forms that one value can be held in. The <em>fixed</em> ones are a {@code long} and a scale; others are bytes. */
public enum Kind {
    NULL,
    /** The record has no such field. */
    MISSING,

    BOOLEAN,
    INTEGER,
    /** The digits, of which the last {@code scale} follow the point. */
    DECIMAL,
    /** The bits of a {@code double}. */
    DOUBLE,
    /** The bits of a {@code float}. */
    FLOAT,
    /** Days since 1970. */
    DATE,
    /** Since midnight, in seconds with {@code scale} decimals. */
    TIME,
    /** Since 1970 on a clock of no stated zone, in seconds with {@code scale} decimals. */
    LOCAL,
    /** As {@link #LOCAL}, in UTC. */
    INSTANT,

    TEXT,
    /** A number as it was written, in JSON's syntax. */
    NUMBER,
    BYTES,
    /** An array or object, as compact JSON. */
    NESTED,
    /** A geometry as valid little-endian ISO WKB. */
    WKB,
    /** A geometry as a valid, compact GeoJSON object. */
    GEOJSON,
    /** A raster's footprint and description. */
    RASTER;

    public boolean isAbsent() {
        return this == NULL || this == MISSING;
    }

    public boolean isFixed() {
        return compareTo(BOOLEAN) >= 0 && compareTo(INSTANT) <= 0;
    }

    public boolean isNumber() {
        return this == NUMBER || (compareTo(INTEGER) >= 0 && compareTo(FLOAT) <= 0);
    }

    public boolean isGeometry() {
        return compareTo(WKB) >= 0;
    }
}
