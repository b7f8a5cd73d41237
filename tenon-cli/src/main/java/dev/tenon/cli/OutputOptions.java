package dev.tenon.cli;

import dev.tenon.Output;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The options for the main output and the summary, which every command that writes rows has. */
final class OutputOptions {
    static final String FILES =
            "An input is a file, a folder or glob of like files, or - for standard input. The formats are csv, tsv, jsonl,"
                    + " json, parquet, xlsx, geojson, geojsonl, gpkg, sqlite, shp (also in a zip) and, to read, tif; .gz and .zst"
                    + " are unpacked. Inputs and outputs take options, as in 'a.csv?encoding=windows-1252&skip=2'.";

    @Nullable
    String format;

    @Nullable
    Path folder;

    @Nullable
    String summary;

    private @Nullable String out;

    OutputOptions(Arguments arguments, String whatGoesInAFolder) {
        arguments.value(
                "-o --out",
                "FILE",
                "The main output, in the format of its extension. Default: standard output.",
                file -> out = file);
        arguments.value("--to", "FORMAT", "The main output's format, such as jsonl or csv.gz.", name -> format = name);
        arguments.value(
                "--out-dir", "DIR", "Write " + whatGoesInAFolder + " into a folder.", name -> folder = Path.of(name));
        arguments.value("--summary", "FILE", "The counts and what was noticed, as JSON.", file -> summary = file);
    }

    /** What the summary calls the main output. */
    String name() {
        return out != null ? out : folder != null ? folder.toString() : "-";
    }

    /** Whether no option says where the main output goes, or in which format. */
    boolean isUnnamed() {
        return out == null && folder == null && format == null;
    }

    boolean isStandardOutput() {
        return name().equals("-");
    }

    /** Null if it goes into the folder. */
    @Nullable
    Output main() {
        if (out == null && folder != null) {
            return null;
        }
        return format == null ? Output.of(name()) : Output.of(name()).with("format", format);
    }
}
