package dev.tenon.bench;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Alternates the contenders' runs, checks that their results agree, and prints the medians as Markdown. */
final class Benchmark {
    private static final int ROUNDS = Integer.getInteger("rounds", 5);
    private static final int START_UP_ROUNDS = 31;

    private final Commands commands;

    private Benchmark(Commands commands) {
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
            Query.TYPED.forEach(query -> names.add(query.name()));
            names.addAll(List.of("spill", "start-up", "polygons"));
        }
        System.out.println(
                "| Join | Shape | Tenon | DuckDB | Polars | Ratio | Library | Tenon memory | DuckDB memory |");
        System.out.println("| --- | --- | --: | --: | --: | --: | --: | --: | --: |");
        for (String name : names) {
            switch (name) {
                case "spill" -> benchmark.spill();
                case "start-up" -> benchmark.startUp();
                case "polygons" -> benchmark.polygons();
                default -> benchmark.compare(Query.named(name));
            }
        }
        benchmark.clearOutputs();
    }

    private void compare(Query query) throws IOException {
        measure(commands.tenon(query));
        String expected = Measurement.run(commands.fingerprint(query));
        StringBuilder sizes = new StringBuilder(megabytes(query));
        List<String> fastestDuckDb = fastest(query, commands.duckDb(query), expected);
        sizes.append(", ").append(megabytes(query));
        List<String> fastestPolars = fastest(query, commands.polars(query), expected);
        sizes.append(", ").append(megabytes(query));
        List<Measurement> medians = alternate(
                ROUNDS, List.of(commands.tenon(query), fastestDuckDb, fastestPolars, commands.library(query)));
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
        System.out.printf(
                "%n| Format | Tenon | ogr2ogr | Ratio | Tenon memory | ogr2ogr memory |%n| --- | --: | --: | --: | --: | --: |%n");
        for (String format : List.of("gpkg", "geojson", "shp")) {
            PolygonJoin join = new PolygonJoin(commands, format);
            Set<String> results = new HashSet<>();
            List<Measurement> medians =
                    alternate(ROUNDS, List.of(join.tenon(), join.ogr2ogr()), () -> results.add(join.fingerprint()));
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

    /** Tries each setting twice, and holds the fastest to Tenon's rows. */
    private List<String> fastest(Query query, List<List<String>> settings, String expected) throws IOException {
        List<String> best = settings.get(0);
        double bestSeconds = Double.MAX_VALUE;
        for (int trial = 0; settings.size() > 1 && trial < 2 * settings.size(); trial++) {
            List<String> setting = settings.get(trial % settings.size());
            double seconds = measure(setting).seconds();
            if (seconds < bestSeconds) {
                best = setting;
                bestSeconds = seconds;
            }
        }
        measure(best);
        String found = Measurement.run(commands.fingerprint(query));
        if (!found.equals(expected)) {
            throw new IllegalStateException("Tenon gave " + expected + ", but " + best + " gave " + found);
        }
        return best;
    }

    private void spill() throws IOException {
        Query query = Query.named("q5");
        List<String> spilled = commands.tenon(query, "--memory", "128m");
        measure(commands.tenon(query));
        Path inMemory = Files.move(
                commands.out("csv"),
                commands.outputs().resolveSibling("in-memory.csv"),
                StandardCopyOption.REPLACE_EXISTING);
        measure(spilled);
        long mismatch = Files.mismatch(inMemory, commands.out("csv"));
        Files.delete(inMemory);
        if (mismatch >= 0) {
            throw new IllegalStateException("The spilled output differs at byte " + mismatch);
        }
        List<Measurement> medians = alternate(ROUNDS, List.of(commands.tenon(query), spilled));
        System.out.printf(
                Locale.ROOT,
                "%nq5 with --memory 128m: %.2f s in %.0f MiB, %.1fx its %.2f s in memory, with identical output.%n",
                medians.get(1).seconds(),
                medians.get(1).mebibytes(),
                medians.get(1).seconds() / medians.get(0).seconds(),
                medians.get(0).seconds());
    }

    private void startUp() throws IOException {
        Query query = new Query("start-up", "", "tiny-left", "tiny-right", List.of("id2"), "inner", false);
        List<Measurement> medians = alternate(START_UP_ROUNDS, List.of(commands.tenon(query), commands.emptyProgram()));
        System.out.printf(
                Locale.ROOT,
                "%nA join of 1,000 rows with 1,000: %.0f ms, %.1fx the %.0f ms of an empty Java program.%n",
                1000 * medians.get(0).seconds(),
                medians.get(0).seconds() / medians.get(1).seconds(),
                1000 * medians.get(1).seconds());
    }

    private List<Measurement> alternate(int rounds, List<List<String>> contenders) throws IOException {
        return alternate(rounds, contenders, () -> {});
    }

    private interface Check {
        void run() throws IOException;
    }

    private List<Measurement> alternate(int rounds, List<List<String>> contenders, Check afterFirstRun)
            throws IOException {
        Map<List<String>, List<Measurement>> runs = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (List<String> contender : contenders) {
                runs.computeIfAbsent(contender, first -> new ArrayList<>()).add(measure(contender));
                if (round == 0) {
                    afterFirstRun.run();
                }
            }
        }
        return runs.values().stream().map(Measurement::median).toList();
    }

    /** No contender pays for dropping the output of the one before. */
    private Measurement measure(List<String> command) throws IOException {
        clearOutputs();
        return Measurement.of(command);
    }

    private void clearOutputs() throws IOException {
        for (File file : requireNonNull(commands.outputs().toFile().listFiles())) {
            Files.delete(file.toPath());
        }
    }
}
