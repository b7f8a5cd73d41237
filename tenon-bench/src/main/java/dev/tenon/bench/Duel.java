package dev.tenon.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A job that Tenon and DuckDB both do.
 *
 * @param arguments Tenon's command and options, apart from its inputs and output. An at sign is the folder of outputs.
 * @param queries ways to ask DuckDB for the same rows, of which the fastest is used. They read the tables {@code l} and {@code r}.
 */
record Duel(String name, String left, String right, String format, List<String> arguments, List<String> queries) {

    static void printHeader() {
        Races.printHeader("Job", "Tenon", "DuckDB", "Ratio", "Library", "Tenon memory", "DuckDB memory");
    }

    /** A table's name may give it a format of its own. */
    private Path file(Commands commands, String table) throws IOException {
        String[] parts = table.split("\\.", 2);
        return commands.data().file(parts[0], parts.length > 1 ? parts[1] : format);
    }

    void run(Races races) throws IOException {
        Commands commands = races.commands();
        Path leftFile = file(commands, left);
        Path rightFile = file(commands, right);
        List<String> words = new ArrayList<>(arguments.stream()
                .map(word -> word.replace("@", commands.outputs() + "/"))
                .toList());
        words.addAll(List.of(
                leftFile.toString(),
                rightFile.toString(),
                "--quiet",
                "-o",
                commands.out(format).toString()));
        List<String> tenon = commands.tenon(words);
        List<List<String>> settings = new ArrayList<>();
        for (String query : queries) {
            for (String options : DuckDbRun.settings(format)) {
                settings.add(Commands.java(
                        DuckDbRun.class, DuckDbRun.over(query, leftFile, rightFile, commands.out(format), options)));
            }
        }
        List<String> duckDb = races.fastest(settings, format, races.fingerprint(tenon, format));
        List<Measurement> medians = races.alternate(List.of(tenon, duckDb, Commands.library(words)));
        Races.printRow(
                name,
                "%.2f s | %.2f s | %.2fx | %.2f s | %.0f MiB | %.0f MiB",
                medians.get(0).seconds(),
                medians.get(1).seconds(),
                medians.get(1).seconds() / medians.get(0).seconds(),
                medians.get(2).seconds(),
                medians.get(0).mebibytes(),
                medians.get(1).mebibytes());
    }
}
