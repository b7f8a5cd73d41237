package dev.tenon.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Alternates the contenders' runs, checks that their results agree, and prints the medians as Markdown. */
final class Benchmark {

    private static final int START_UP_ROUNDS = 31;

    private final Commands commands;
    private final Races races;
    private String table = "";

    private Benchmark(Commands commands) {
        races = new Races(commands);
        this.commands = commands;
    }

    /** Takes the project's folder, a folder for data, and the names of the benchmarks to run, or none for all. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[1]));
        Benchmark benchmark = new Benchmark(new Commands(
                Path.of(arguments[0]), new DataSets(folder), Files.createDirectories(folder.resolve("outputs"))));
        List<String> names = new ArrayList<>(List.of(arguments).subList(2, arguments.length));
        if (names.isEmpty()) {
            Query.STANDARD.forEach(query -> names.add(query.name()));
            Query.FURTHER.forEach(query -> names.add(query.name()));
            names.addAll(Query.TYPED);
            names.addAll(List.of("spill", "start-up", "polygons"));
            duels().forEach(duel -> names.add(duel.name()));
            names.addAll(List.of("shapes", "small", "java", "report", "kafka", "kafka-once", "events"));
        }
        for (String name : names) {
            switch (name) {
                case "spill" -> benchmark.spill();
                case "tenfold" -> benchmark.tenfold();
                case "start-up" -> benchmark.startUp();
                case "polygons" -> benchmark.polygons();
                case "java" -> Combines.againstJava(benchmark.races);
                case "report" -> benchmark.report();
                case "small" -> benchmark.small();
                case "kafka", "kafka-once" -> Streams.kafka(benchmark.commands, name.endsWith("once"));
                case "events" -> Streams.library();
                case "shapes" -> Diffs.polygons(benchmark.races);
                default -> benchmark.run(name);
            }
        }
        benchmark.races.clearOutputs();
    }

    private static List<Duel> duels() {
        return Stream.of(Variants.duels(), Ranges.duels(), Diffs.tables(), Combines.duels())
                .flatMap(List::stream)
                .toList();
    }

    private void run(String name) throws IOException {
        Duel duel = duels().stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElse(null);
        String previous = table;
        table = duel == null ? "joins" : "duels";
        if (duel != null) {
            if (!table.equals(previous)) {
                Duel.printHeader();
            }
            duel.run(races);
            return;
        } else if (!table.equals(previous)) {
            Races.printHeader(
                    "Join", "Shape", "Tenon", "DuckDB", "Polars", "Ratio", "Library", "Tenon memory", "DuckDB memory");
        }
        compare(Query.named(name));
    }

    private void compare(Query query) throws IOException {
        List<String> words = commands.words(query);
        String expected = races.fingerprint(commands.tenon(words), query.format());
        StringBuilder sizes = new StringBuilder(megabytes(query));
        List<String> fastestDuckDb = races.fastest(commands.duckDb(query), query.format(), expected);
        sizes.append(", ").append(megabytes(query));
        List<String> fastestPolars = races.fastest(commands.polars(query), query.format(), expected);
        sizes.append(", ").append(megabytes(query));
        List<Measurement> medians =
                races.alternate(List.of(commands.tenon(words), fastestDuckDb, fastestPolars, Commands.library(words)));
        Measurement tenon = medians.get(0);
        Measurement duckDb = medians.get(1);
        double polars = medians.get(2).seconds();
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f s | %.2f s | %.2f s | %.2fx | %.2f s | %.0f MiB | %.0f MiB |%n",
                query.name(),
                query.description() + (query.format().equals("parquet") ? "; " + sizes + " MB" : ""),
                tenon.seconds(),
                duckDb.seconds(),
                polars,
                Math.min(duckDb.seconds(), polars) / tenon.seconds(),
                medians.get(3).seconds(),
                tenon.mebibytes(),
                duckDb.mebibytes());
    }

    private String megabytes(Query query) throws IOException {
        return String.valueOf(Files.size(commands.out(query.format())) / 1_000_000);
    }

    private void polygons() throws IOException {
        Races.printHeader("Format", "Tenon", "ogr2ogr", "Ratio", "Tenon memory", "ogr2ogr memory");
        for (String format : List.of("gpkg", "geojson", "shp")) {
            PolygonJoin join = new PolygonJoin(commands, format);
            Set<String> results = new HashSet<>();
            List<Measurement> medians = races.alternate(
                    Races.ROUNDS, List.of(join.tenon(), join.ogr2ogr()), () -> results.add(join.fingerprint()));
            if (results.size() > 1) {
                throw new IllegalStateException("The results differ: " + results);
            }
            Measurement tenon = medians.get(0);
            Measurement gdal = medians.get(1);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f s | %.2f s | %.1fx | %.0f MiB | %.0f MiB |%n",
                    format,
                    tenon.seconds(),
                    gdal.seconds(),
                    gdal.seconds() / tenon.seconds(),
                    tenon.mebibytes(),
                    gdal.mebibytes());
        }
    }

    private void spill() throws IOException {
        Query query = Query.named("q5");
        List<String> plain = commands.tenon(commands.words(query));
        List<String> spilled = commands.tenon(commands.words(query, "--memory", "128m"));
        races.measure(plain);
        Path inMemory = Files.move(
                commands.out("csv"),
                commands.outputs().resolveSibling("in-memory.csv"),
                StandardCopyOption.REPLACE_EXISTING);
        races.measure(spilled);
        long mismatch = Files.mismatch(inMemory, commands.out("csv"));
        Files.delete(inMemory);
        if (mismatch >= 0) {
            throw new IllegalStateException("The spilled output differs at byte " + mismatch);
        }
        List<Measurement> medians = races.alternate(List.of(plain, spilled));
        System.out.printf(
                Locale.ROOT,
                "%nq5 with --memory 128m: %.2f s in %.0f MiB, %.1fx its %.2f s in memory, with identical output.%n",
                medians.get(1).seconds(),
                medians.get(1).mebibytes(),
                medians.get(1).seconds() / medians.get(0).seconds(),
                medians.get(0).seconds());
    }

    /** The largest join at ten times its size, with a budget that neither size fits. */
    private void tenfold() throws IOException {
        Query usual = Query.named("q5");
        Query large = new Query("tenfold", "", "x-tenfold", "big-tenfold", usual.keys(), usual.mode(), false);
        List<List<String>> runs = List.of(
                commands.tenon(commands.words(usual)),
                commands.tenon(commands.words(usual, "--memory", "512m")),
                commands.tenon(commands.words(large, "--memory", "2g")));
        // The new inputs would otherwise still be on their way to the disk during the first runs.
        Measurement.run(List.of("sync"));
        List<Measurement> medians = races.alternate(runs);
        Races.printHeader("q5", "Time", "Memory", "100M rows take");
        List<String> names = List.of("10M rows, in memory", "10M rows, --memory 512m", "100M rows, --memory 2g");
        for (int run = 0; run < names.size(); run++) {
            Measurement median = medians.get(run);
            Races.printRow(
                    names.get(run),
                    "%.1f s | %.0f MiB | %.1fx",
                    median.seconds(),
                    median.mebibytes(),
                    medians.get(2).seconds() / median.seconds());
        }
    }

    private void report() throws IOException {
        Races.printHeader("Run", "Plain", "With --report", "Added", "Page");
        Path page = commands.out("html");
        List<String> diff = List.of(
                "diff",
                commands.data().file("x").toString(),
                commands.data().file("big").toString(),
                "--key",
                "id3",
                "-q",
                "-o",
                commands.out("csv").toString());
        for (List<String> words : List.of(commands.words(Query.named("q2")), commands.words(Query.named("q5")), diff)) {
            List<Measurement> medians = races.alternate(List.of(
                    commands.tenon(words),
                    commands.tenon(Stream.concat(words.stream(), Stream.of("--report", page.toString()))
                            .toList())));
            Races.printRow(
                    words.get(0) + " with " + Path.of(words.get(2)).getFileName(),
                    "%.2f s | %.2f s | %.0f%% | %d kB",
                    medians.get(0).seconds(),
                    medians.get(1).seconds(),
                    100 * (medians.get(1).seconds() / medians.get(0).seconds() - 1),
                    Files.size(page) / 1_000);
        }
    }

    /** Every operation in every format on 1,000 rows, which is all start-up. */
    private void small() throws IOException {
        Races.printHeader("1,000 rows", "join", "diff", "combine", "combine with a transform");
        for (String format : List.of("csv", "jsonl", "parquet", "xlsx", "geojson", "gpkg", "shp")) {
            List<String> files = new ArrayList<>();
            for (String table : List.of("tiny-left", "tiny-right")) {
                files.add(commands.outputs()
                        .resolveSibling("own-" + table + "." + format)
                        .toString());
                Measurement.of(commands.tenon(List.of(
                        "convert", commands.data().file(table).toString(), "-q", "-o", files.get(files.size() - 1))));
            }
            List<List<String>> runs = Stream.of(
                            "join --on id2",
                            "diff --key id2",
                            "combine",
                            "combine --transform $out.0.name=upperCase($in.1.name)")
                    .map(words -> commands.tenon(Stream.of(
                                    List.of(words.split(" ", -1)),
                                    files,
                                    List.of("-q", "-o", commands.out(format) + "?lossy=true"))
                            .flatMap(List::stream)
                            .toList()))
                    .toList();
            Races.printRow(
                    format,
                    "%.0f ms | %.0f ms | %.0f ms | %.0f ms",
                    races.alternate(runs).stream()
                            .map(median -> 1000 * median.seconds())
                            .toArray());
        }
    }

    private void startUp() throws IOException {
        Query query = new Query("start-up", "", "tiny-left", "tiny-right", List.of("id2"), "inner", false);
        List<Measurement> medians = races.alternate(
                START_UP_ROUNDS, List.of(commands.tenon(commands.words(query)), commands.emptyProgram()), () -> {});
        System.out.printf(
                Locale.ROOT,
                "%nA join of 1,000 rows with 1,000: %.0f ms, %.1fx the %.0f ms of an empty Java program.%n",
                1000 * medians.get(0).seconds(),
                medians.get(0).seconds() / medians.get(1).seconds(),
                1000 * medians.get(1).seconds());
    }
}
