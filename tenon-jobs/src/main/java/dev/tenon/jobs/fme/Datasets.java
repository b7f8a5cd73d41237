package dev.tenon.jobs.fme;

import dev.tenon.core.text.Markup;
import dev.tenon.core.text.Phrases;
import dev.tenon.jobs.Draft;
import dev.tenon.jobs.Parameters;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files behind a workspace's readers and writers. */
final class Datasets {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\((\\w+)\\)");
    private static final int DEEPEST = 10;

    /** For formats that have a file for each feature type. */
    private static final Map<String, String> EXTENSIONS = Map.of(
            "CSV",
            "csv",
            "CSV2",
            "csv",
            "ESRISHAPE",
            "shp",
            "SHAPEFILE",
            "shp",
            "SHAPE",
            "shp",
            "PARQUET",
            "parquet",
            "GEOPARQUET",
            "parquet",
            "GEOTIFF",
            "tif");

    /** For those that have one file, the option that picks a feature type in it. */
    private static final Map<String, String> PARTS = Map.of(
            "OGCGEOPACKAGE",
            "layer",
            "SQLITE3",
            "layer",
            "XLSXR",
            "sheet",
            "XLSXR2",
            "sheet",
            "XLSXW",
            "sheet",
            "XLSXW2",
            "sheet",
            "GEOJSON",
            "",
            "JSON",
            "");

    private final Workspace workspace;
    private final Path folder;
    private final Draft draft;

    Datasets(Workspace workspace, Path folder, Draft draft) {
        this.workspace = workspace;
        this.folder = folder;
        this.draft = draft;
    }

    /** The text with the defaults of the published parameters in it. */
    String expand(String text) {
        String expanded = text;
        for (int depth = 0; depth < DEEPEST && expanded.length() < 100_000; depth++) {
            expanded = REFERENCE
                    .matcher(expanded)
                    .replaceAll(reference -> Matcher.quoteReplacement(
                            reference.group(1).startsWith("FME_MF_DIR")
                                    ? "./"
                                    : Objects.requireNonNullElse(
                                            workspace.published(reference.group(1)), reference.group())));
        }
        return expanded;
    }

    /** Whether no reader has geometry, whose CRS a CSV file would lose. */
    boolean areTables() {
        return workspace
                .section("DATASETS")
                .allMatch(dataset -> dataset.attribute("FORMAT", "").matches("CSV2?|XLSX.*|JSON|SQLITE3"));
    }

    /** The end of a sentence that says why it has no locations. */
    String obstacle(Markup featureType) {
        String format = format(featureType);
        return EXTENSIONS.containsKey(format)
                        || PARTS.containsKey(format)
                        || dataset(featureType).isEmpty()
                ? ", for which the workspace names no local file."
                : ", since Tenon does not read its format, " + Phrases.printable(format) + ".";
    }

    private String format(Markup featureType) {
        return dataset(featureType)
                .map(dataset -> dataset.attribute("FORMAT", ""))
                .orElse("unknown");
    }

    private Optional<Markup> dataset(Markup featureType) {
        return workspace
                .section("DATASETS")
                .filter(dataset -> dataset.attribute("KEYWORD", "").equals(featureType.attribute("KEYWORD", "?")))
                .findFirst();
    }

    /** None if Tenon does not have its format, or it is not a file. */
    List<String> locations(Markup featureType) {
        String format = format(featureType);
        String written = Encoded.decode(expand(dataset(featureType)
                .map(dataset -> dataset.attribute("DATASET", ""))
                .orElse("")));
        String extension = EXTENSIONS.get(format);
        String part = PARTS.get(format);
        if ((extension == null && part == null)
                || written.isEmpty()
                || written.contains("://")
                || written.contains("$(")) {
            return List.of();
        }
        String name = Workspace.name(featureType);
        List<String> paths = Stream.of(written.split(written.contains("\"") ? "\"" : "\n", -1))
                .filter(path -> !path.isBlank())
                .toList();
        List<String> own = paths.stream()
                .filter(path -> path.matches("(?i)(.*[/\\\\])?" + Pattern.quote(name) + "\\.\\w+"))
                .toList();
        return (extension == null || own.isEmpty() ? paths : own)
                .stream()
                        .map(path -> extension != null && !path.matches(".*[^./\\\\]\\.\\w+")
                                ? path + "/" + name + "." + extension
                                : path)
                        .map(path -> Parameters.escape(draft.path(folder, path)
                                + (part == null || part.isEmpty() ? "" : "?" + part + "=" + name)))
                        .toList();
    }
}
