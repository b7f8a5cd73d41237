package dev.tenon.core.crs;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a CRS means, apart from how it was spelt.
 *
 * @param method the projection's name, or empty text for a geographic CRS
 * @param parameters in degrees and metres, by a {@link Parameter}'s name, or else by their own
 * @param unit of the coordinates, in metres, or in radians if it is geographic
 * @param isWhole false if the CRS has a vertical part too, which is not held here
 */
record Definition(
        String name, Datum datum, String method, Map<String, Double> parameters, double unit, boolean isWhole) {
    static final double DEGREE = Math.PI / 180;

    /** Settles the ways in which dialects differ about one projection. */
    static Definition of(
            String name, Datum datum, String written, Map<String, Double> given, double unit, boolean isWhole) {
        Map<String, Double> parameters = new TreeMap<>(given);
        parameters.keySet().removeAll(List.of("semiminor", "semimajor", "auxiliaryspheretype"));
        Method method = Method.named(written);
        if (method == Method.LAMBERT_2SP && !parameters.containsKey(Parameter.PARALLEL_2.name())) {
            method = Method.LAMBERT_1SP;
            parameters.remove(Parameter.PARALLEL_1.name());
        } else if (method == Method.MERCATOR_B && Parameter.PARALLEL_1.in(parameters) == 0) {
            method = Method.MERCATOR_A;
        } else if (method == Method.POLAR_A && Math.abs(Parameter.LATITUDE.in(parameters)) != 90) {
            method = Method.POLAR_B;
            parameters.put(Parameter.PARALLEL_1.name(), parameters.remove(Parameter.LATITUDE.name()));
        } else if (method == Method.HOTINE_A || method == Method.HOTINE_B) {
            parameters.putIfAbsent(Parameter.GRID_ANGLE.name(), Parameter.AZIMUTH.in(parameters));
        }
        if (method == Method.MERCATOR_A && loose(name).contains("pseudomercator")) {
            method = Method.WEB_MERCATOR;
        }
        parameters
                .entrySet()
                .removeIf(entry -> entry.getValue() == null || entry.getValue() == Parameter.defaultOf(entry.getKey()));
        return new Definition(name, datum, method == null ? written : method.title(), parameters, unit, isWhole);
    }

    boolean isGeographic() {
        return method.isEmpty();
    }

    boolean sameAs(Definition other) {
        boolean sameProjection = loose(method).equals(loose(other.method))
                && (agrees(other.parameters) || agrees(other.withParallelsSwapped()));
        return (sameProjection || isRespelt(other)) && close(unit, other.unit) && datum.sameAs(other.datum);
    }

    /** Dialects give rare projections parameters of their own. Then the name decides, and the parameters that both have. */
    private boolean isRespelt(Definition other) {
        return !isGeographic()
                && !other.isGeographic()
                && Method.named(method) == null
                && Method.named(other.method) == null
                && Datum.alias(name).equals(Datum.alias(other.name))
                && !Datum.alias(name).matches("(unknown|unnamed).*")
                && Stream.of(Parameter.values())
                        .allMatch(known -> close(known.in(parameters), known.in(other.parameters)));
    }

    private boolean agrees(Map<String, Double> others) {
        return others.keySet().equals(parameters.keySet())
                && others.entrySet().stream()
                        .allMatch(entry -> close(entry.getValue(), requireNonNull(parameters.get(entry.getKey()))));
    }

    private Map<String, Double> withParallelsSwapped() {
        Map<String, Double> swapped = new TreeMap<>(parameters);
        swapped.put(Parameter.PARALLEL_1.name(), Parameter.PARALLEL_2.in(parameters));
        swapped.put(Parameter.PARALLEL_2.name(), Parameter.PARALLEL_1.in(parameters));
        return swapped;
    }

    static boolean close(double a, double b) {
        return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b));
    }

    static String loose(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9+]", "");
    }
}
