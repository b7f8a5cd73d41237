package dev.tenon.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A million polygons, left-joined to a million rows. Tenon takes those as CSV. GDAL is given them beforehand, as an
 * indexed table of a GeoPackage. Where the polygons are in that too, SQLite does the join.
 */
record PolygonJoin(Commands commands, String format) {
    List<String> tenon() throws IOException {
        return List.of(
                commands.project().resolve("tenon").toString(),
                "join",
                parcels() + (format.equals("gpkg") ? "?layer=parcels" : ""),
                commands.data().file("owners").toString(),
                "--on",
                "parcel",
                "--mode",
                "left",
                "--quiet",
                "-o",
                out());
    }

    List<String> ogr2ogr() throws IOException {
        String owners =
                format.equals("gpkg") ? "owners" : "'" + new PolygonJoin(commands, "gpkg").parcels() + "'.owners";
        String sql = "SELECT p.*, o.owner AS owner, o.value AS value FROM parcels p LEFT JOIN " + owners
                + " o ON p.parcel = o.parcel";
        return List.of("ogr2ogr", out(), parcels().toString(), "-nln", "out", "-sql", sql);
    }

    /** The same for two outputs with the same number of features, matches and area. */
    String fingerprint() throws IOException {
        String sql = "SELECT COUNT(*), COUNT(owner), SUM(OGR_GEOM_AREA) FROM out";
        return Measurement.run(List.of("ogrinfo", "-q", "-dialect", "OGRSQL", "-sql", sql, out()))
                .replaceAll("(?s)(\\.\\d{6})\\d*|[^=]*?(= \\d+)", "$2$1");
    }

    private String out() {
        return commands.out(format).toString();
    }

    private Path parcels() throws IOException {
        Path csv = commands.data().file("parcels");
        Path file = csv.resolveSibling("parcels." + format);
        if (!Files.exists(file)) {
            Measurement.run(List.of(
                    "ogr2ogr",
                    file.toString(),
                    csv.toString(),
                    "-nlt",
                    "POLYGON",
                    "-a_srs",
                    "EPSG:4326",
                    "-oo",
                    "AUTODETECT_TYPE=YES",
                    "-oo",
                    "KEEP_GEOM_COLUMNS=NO"));
            if (format.equals("gpkg")) {
                Measurement.run(List.of(
                        "ogr2ogr",
                        "-update",
                        file.toString(),
                        commands.data().file("owners").toString()));
                Measurement.run(
                        List.of("ogrinfo", file.toString(), "-sql", "CREATE INDEX by_parcel ON owners (parcel)"));
            }
        }
        return file;
    }
}
