package dev.tenon.core.crs;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parameters that most projections have. Each list of names starts with the usual one of WKT 1. */
enum Parameter {
    LATITUDE(
            "latitude_of_origin,latitude_of_center,Latitude of natural origin,Latitude of false origin,Latitude of projection centre"),
    LONGITUDE(
            "central_meridian,longitude_of_center,Longitude of natural origin,Longitude of false origin,Longitude of projection centre,Longitude of origin"),
    PARALLEL_1("standard_parallel_1,Latitude of 1st standard parallel,Latitude of standard parallel"),
    PARALLEL_2("standard_parallel_2,Latitude of 2nd standard parallel"),
    AZIMUTH("azimuth,Azimuth of initial line,Azimuth at projection centre"),
    GRID_ANGLE("rectified_grid_angle,Angle from Rectified to Skew Grid"),
    SCALE("scale_factor,Scale factor at natural origin,Scale factor on initial line,Scale factor at projection centre"),
    EASTING("false_easting,Easting at false origin,Easting at projection centre"),
    NORTHING("false_northing,Northing at false origin,Northing at projection centre");

    private final String names;

    Parameter(String names) {
        this.names = names;
    }

    static @Nullable Parameter named(String name) {
        for (Parameter parameter : values()) {
            for (String known : parameter.names.split(",", -1)) {
                if (Definition.loose(known).equals(Definition.loose(name))) {
                    return parameter;
                }
            }
        }
        return null;
    }

    /** What a {@link Definition} files a parameter under. */
    static String key(String name) {
        Parameter parameter = named(name);
        return parameter == null ? Definition.loose(name) : parameter.name();
    }

    static double defaultOf(String key) {
        return key.equals(SCALE.name()) ? 1 : 0;
    }

    double in(Map<String, Double> parameters) {
        return parameters.getOrDefault(name(), defaultOf(name()));
    }

    String wktName() {
        return names.substring(0, names.indexOf(','));
    }

    boolean isLength() {
        return this == EASTING || this == NORTHING;
    }

    boolean isAngle() {
        return this != SCALE && !isLength();
    }
}
