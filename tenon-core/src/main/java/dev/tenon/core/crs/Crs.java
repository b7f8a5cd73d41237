package dev.tenon.core.crs;

import dev.tenon.core.json.JsonNode;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A coordinate reference system, known by a code, a definition or both. Tenon never transforms between two. */
public final class Crs implements Serializable {
    private static final String WGS84_CODE = "EPSG:4326";
    private static final Pattern CODE = Pattern.compile(
            "(?i)(?:urn:(?:x-)?ogc:def:crs:|https?://www.opengis.net/def/crs/)?([a-z_]+)[:/](?:[\\d.]*[:/])?(\\w+)");

    public static final Crs WGS84 = new Crs(WGS84_CODE, WGS84_CODE, null);

    /** All else comes from these. */
    private record Stored(String text, @Nullable String code) implements Serializable {
        Object readResolve() {
            return new Crs(text, code, parse(text).stated);
        }
    }

    private final String text;
    private final @Nullable String code;
    private final @Nullable Definition stated;

    private Crs(String text, @Nullable String code, @Nullable Definition stated) {
        this.text = text;
        this.code = code;
        this.stated = stated;
    }

    /** Takes a code or URN, WKT of any version, or PROJJSON. Other text is a CRS that equals only itself. */
    public static Crs parse(String written) {
        String text = written.strip();
        try {
            if (text.startsWith("{")) {
                JsonNode json = JsonNode.parse(text);
                return new Crs(text, standardCode(ProjJson.code(json)), ProjJson.definition(json));
            } else if (text.endsWith("]") || text.endsWith(")")) {
                WktNode wkt = WktNode.parse(text);
                return new Crs(text, standardCode(CrsWkt.code(wkt)), CrsWkt.definition(wkt));
            }
        } catch (Malformed keptAsText) {
            return new Crs(text, null, null);
        }
        return new Crs(text, standardCode(text), null);
    }

    /** The same definition, under the code that its file gives beside it. */
    public Crs withCode(String newCode) {
        return new Crs(stated == null ? newCode : text, standardCode(newCode), stated);
    }

    private static @Nullable String standardCode(String text) {
        Matcher parts = CODE.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        String code = (parts.group(1) + ":" + parts.group(2)).toUpperCase(Locale.ROOT);
        return switch (code) {
            case "OGC:CRS84", "CRS:84" -> WGS84_CODE;
            case "OGC:CRS84H" -> "EPSG:4979";
            case "OGC:CRS83" -> "EPSG:4269";
            case "OGC:CRS27" -> "EPSG:4267";
            case "EPSG:900913", "ESRI:102100" -> "EPSG:3857";
            default -> code.startsWith("SRID:") ? "EPSG:" + parts.group(2) : code;
        };
    }

    /** By their codes, or else by datum, projection and units. The order of the axes does not count. */
    public boolean sameAs(Crs other) {
        if (text.equals(other.text) || (code != null && code.equals(other.code))) {
            return true;
        }
        Definition ours = definition();
        Definition theirs = other.definition();
        return ours != null && theirs != null && ours.sameAs(theirs);
    }

    private @Nullable Definition definition() {
        return stated != null || code == null ? stated : Epsg.definition(code);
    }

    /** Such as {@code EPSG:4326}: the one that it came with, or else the one that its definition has. */
    public @Nullable String code() {
        return code != null || stated == null ? code : Epsg.identify(stated);
    }

    /** As it came. */
    public String text() {
        return text;
    }

    /** As WKT 1, or null if it cannot be said so. */
    public @Nullable String wkt() {
        if (text.matches("(?is)(PROJCS|GEOGCS|COMPD_CS|GEOCCS|LOCAL_CS)\\s*\\[.*")) {
            return text;
        }
        Definition definition = definition();
        String made = definition == null ? null : CrsWkt.of(definition, code);
        return made != null || code == null ? made : Epsg.wkt(code);
    }

    /** As PROJJSON, or null if it cannot be said so. */
    public @Nullable String projJson() {
        if (text.startsWith("{") && (stated != null || code != null)) {
            return text;
        }
        // The registry's names are those that other programs know, where ESRI's may not be.
        String known = code();
        Definition definition = known == null ? null : Epsg.definition(known);
        definition = definition != null ? definition : stated;
        return definition == null ? null : ProjJson.of(definition, known);
    }

    public String name() {
        Definition definition = definition();
        return definition != null ? definition.name() : code != null ? code : text;
    }

    /** For messages. */
    @Override
    public String toString() {
        String name = name();
        return name.equals(code) ? name : Phrases.quote(name) + (code == null ? "" : " (" + code + ")");
    }

    Object writeReplace() {
        return new Stored(text, code);
    }
}
