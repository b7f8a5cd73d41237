package dev.tenon.core.crs;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What places a CRS on the earth.
 *
 * @param crsName that of its geographic CRS, which is often the datum's short name
 */
record Datum(String name, String crsName, Ellipsoid ellipsoid, String meridian, double meridianDegrees) {
    record Ellipsoid(String name, double semiMajor, double inverseFlattening) {
        double semiMinor() {
            return inverseFlattening == 0 ? semiMajor : semiMajor * (1 - 1 / inverseFlattening);
        }
    }

    boolean sameAs(Datum other) {
        return Definition.close(ellipsoid.semiMajor, other.ellipsoid.semiMajor)
                && Definition.close(ellipsoid.semiMinor(), other.ellipsoid.semiMinor())
                && Math.abs(meridianDegrees - other.meridianDegrees) < 1e-6
                && (isUnknown() ? other.isUnknown() : !Collections.disjoint(aliases(), other.aliases()));
    }

    private boolean isUnknown() {
        return aliases().isEmpty();
    }

    private Set<String> aliases() {
        Set<String> aliases = new HashSet<>(List.of(alias(name), alias(crsName)));
        aliases.removeIf(alias -> alias.isEmpty() || alias.startsWith("unknown") || alias.startsWith("unnamed"));
        return aliases;
    }

    /** Makes one word of "D_ETRS_1989" and "ETRS89", and of "D_North_American_1983" and "North American Datum 1983". */
    static String alias(String name) {
        return Definition.loose(
                        name.replaceFirst("^(D|GCS)_", "").replaceAll("(?i)datum|ensemble| \\(CRS84\\)| v1$", ""))
                .replaceAll("19(\\d\\d)", "$1");
    }
}
