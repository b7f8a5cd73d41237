package dev.tenon.core.crs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.tenon.core.text.Failures;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The EPSG registry, as Proj4J's data has it: a line of WKT for each code. Searched only when a code is not enough. */
final class Epsg {
    private static final String PREFIX = "EPSG:";
    private static final String DEFINITIONS = "/proj4/wkt/epsg.properties";
    private static final String TITLES = "/proj4/nad/epsg";
    private static final String WGS84 =
            "GEOGCS[\"WGS 84\",DATUM[\"World Geodetic System 1984\",SPHEROID[\"WGS 84\",6378137,298.257223563]]]";
    private static final Map<String, Optional<String>> FOUND =
            new ConcurrentHashMap<>(Map.of("EPSG:4326", Optional.of(WGS84)));

    private Epsg() {}

    static @Nullable String wkt(String code) {
        if (!code.startsWith(PREFIX)) {
            return null;
        }
        String start = code.substring(PREFIX.length()) + "=";
        return FOUND.computeIfAbsent(
                        code,
                        absent -> lines(DEFINITIONS, line -> line.startsWith(start)).stream()
                                .map(line -> line.substring(start.length()))
                                .findFirst())
                .orElse(null);
    }

    static @Nullable Definition definition(String code) {
        String wkt = wkt(code);
        return wkt == null ? null : CrsWkt.definition(WktNode.parse(wkt));
    }

    /** The code that has this definition. Of several that are current, the one with its name too, or else none. */
    static @Nullable String identify(Definition wanted) {
        if (!wanted.isWhole()) {
            return null;
        } else if (wanted.sameAs(requireNonNull(definition("EPSG:4326")))) {
            return "EPSG:4326";
        }
        List<String> clues = new ArrayList<>(List.of(
                wanted.isGeographic() ? "=GEOGCS" : "=PROJCS",
                " " + (long) wanted.datum().ellipsoid().semiMajor()));
        double longitude = Parameter.LONGITUDE.in(wanted.parameters());
        clues.add(
                longitude == 0 || wanted.datum().meridianDegrees() != 0
                        ? ""
                        : "\", " + (longitude < 0 ? "-" : "") + (long) Math.abs(longitude) + ".");
        Map<String, String> names = new LinkedHashMap<>();
        for (String line : lines(
                DEFINITIONS, line -> line.indexOf('=') <= 5 && clues.stream().allMatch(line::contains))) {
            int equals = line.indexOf('=');
            Definition candidate = CrsWkt.definition(WktNode.parse(line.substring(equals + 1)));
            if (candidate != null && !line.contains("height") && candidate.sameAs(wanted)) {
                names.put(PREFIX + line.substring(0, equals), candidate.name());
            }
        }
        narrow(names, name -> Datum.alias(name).equals(Datum.alias(wanted.name())));
        if (names.size() > 1) {
            List<String> deprecated = lines(TITLES, line -> line.endsWith(" (deprecated)"));
            narrow(names, name -> !deprecated.contains("# " + name + " (deprecated)"));
            narrow(names, name -> !name.matches(".*\\([NE][-,][NE]\\)"));
        }
        return names.size() == 1 ? names.keySet().iterator().next() : null;
    }

    private static void narrow(Map<String, String> names, Predicate<String> preferred) {
        if (names.values().stream().anyMatch(preferred)) {
            names.values().removeIf(preferred.negate());
        }
    }

    private static List<String> lines(String resource, Predicate<String> wanted) {
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(requireNonNull(Epsg.class.getResourceAsStream(resource)), ISO_8859_1))) {
            return lines.lines().filter(wanted).toList();
        } catch (IOException e) {
            throw Failures.io("read the EPSG registry", e);
        }
    }
}
