package dev.tenon.core.crs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The projections that Tenon can respell. Each has its names: EPSG's, that of WKT 1, and then any others. */
enum Method {
    TRANSVERSE_MERCATOR("Transverse Mercator,Transverse_Mercator,Gauss_Kruger", Lists.SCALED),
    LAMBERT_1SP("Lambert Conic Conformal (1SP),Lambert_Conformal_Conic_1SP", Lists.SCALED),
    LAMBERT_2SP("Lambert Conic Conformal (2SP),Lambert_Conformal_Conic_2SP,Lambert_Conformal_Conic", Lists.CONIC),
    ALBERS("Albers Equal Area,Albers_Conic_Equal_Area,Albers", Lists.CONIC),
    AZIMUTHAL("Lambert Azimuthal Equal Area,Lambert_Azimuthal_Equal_Area", Lists.NATURAL),
    CASSINI("Cassini-Soldner,Cassini_Soldner,Cassini", Lists.NATURAL),
    POLYCONIC("American Polyconic,Polyconic", Lists.NATURAL),
    STEREOGRAPHIC("Oblique Stereographic,Oblique_Stereographic,Double_Stereographic", Lists.SCALED),
    MERCATOR_A("Mercator (variant A),Mercator_1SP", Lists.SCALED),
    MERCATOR_B(
            "Mercator (variant B),Mercator_2SP,Mercator",
            "Latitude of 1st standard parallel,Longitude of natural origin," + Lists.FALSE),
    WEB_MERCATOR("Popular Visualisation Pseudo Mercator,Mercator_Auxiliary_Sphere", Lists.NATURAL),
    POLAR_A("Polar Stereographic (variant A),Polar_Stereographic", Lists.SCALED),
    POLAR_B(
            "Polar Stereographic (variant B),Polar Stereographic (variant B),Stereographic_South_Pole,Stereographic_North_Pole",
            "Latitude of standard parallel,Longitude of origin," + Lists.FALSE),
    HOTINE_A(
            "Hotine Oblique Mercator (variant A),Hotine_Oblique_Mercator,Hotine_Oblique_Mercator_Azimuth_Natural_Origin",
            Lists.OBLIQUE + Lists.FALSE),
    HOTINE_B(
            "Hotine Oblique Mercator (variant B),Hotine_Oblique_Mercator_Azimuth_Center,Oblique_Mercator",
            Lists.OBLIQUE + "Easting at projection centre,Northing at projection centre");

    private static final class Lists {
        static final String FALSE = "False easting,False northing";
        static final String NATURAL = "Latitude of natural origin,Longitude of natural origin," + FALSE;
        static final String SCALED =
                "Latitude of natural origin,Longitude of natural origin,Scale factor at natural origin," + FALSE;
        static final String CONIC =
                "Latitude of false origin,Longitude of false origin,Latitude of 1st standard parallel,"
                        + "Latitude of 2nd standard parallel,Easting at false origin,Northing at false origin";
        static final String OBLIQUE =
                "Latitude of projection centre,Longitude of projection centre,Azimuth of initial line,"
                        + "Angle from Rectified to Skew Grid,Scale factor on initial line,";
    }

    private final String names;
    private final String parameters;

    Method(String names, String parameters) {
        this.names = names;
        this.parameters = parameters;
    }

    static @Nullable Method named(String name) {
        for (Method method : values()) {
            for (String known : method.names.split(",", -1)) {
                if (Definition.loose(known).equals(Definition.loose(name))) {
                    return method;
                }
            }
        }
        return null;
    }

    /** The method of a definition, if that has no parameter that the method lacks. */
    static @Nullable Method of(Definition definition) {
        Method method = named(definition.method());
        return method != null
                        && method.parameterTitles().stream()
                                .map(Parameter::key)
                                .toList()
                                .containsAll(definition.parameters().keySet())
                ? method
                : null;
    }

    String title() {
        return names.split(",", -1)[0];
    }

    String wktName() {
        return names.split(",", -1)[1];
    }

    List<String> parameterTitles() {
        return List.of(parameters.split(",", -1));
    }
}
