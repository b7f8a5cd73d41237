package dev.tenon.bench;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs contenders in turn, and takes their medians. */
record Races(Commands commands) {
    static final int ROUNDS = Integer.getInteger("rounds", 5);

    interface Check {
        void run() throws IOException;
    }

    /** Tries each setting, and holds the fastest to the rows that are expected. */
    List<String> fastest(List<List<String>> settings, String format, String expected) throws IOException {
        List<String> best = settings.get(0);
        double bestSeconds = Double.MAX_VALUE;
        for (int trial = 0; settings.size() > 1 && trial < settings.size(); trial++) {
            List<String> setting = settings.get(trial);
            double seconds = measure(setting).seconds();
            if (seconds < bestSeconds) {
                best = setting;
                bestSeconds = seconds;
            }
        }
        String found = fingerprint(best, format);
        if (!found.equals(expected)) {
            throw new IllegalStateException("Tenon gave " + expected + ", but " + best + " gave " + found);
        }
        return best;
    }

    /** Runs the command, and sums up its output. */
    String fingerprint(List<String> command, String format) throws IOException {
        measure(command);
        return Measurement.run(Commands.java(DuckDbRun.class, DuckDbRun.fingerprint(commands.out(format))));
    }

    List<Measurement> alternate(List<List<String>> contenders) throws IOException {
        return alternate(ROUNDS, contenders, () -> {});
    }

    List<Measurement> alternate(int rounds, List<List<String>> contenders, Check afterFirstRun) throws IOException {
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
    Measurement measure(List<String> command) throws IOException {
        clearOutputs();
        return Measurement.of(command);
    }

    void clearOutputs() throws IOException {
        for (File file : requireNonNull(commands.outputs().toFile().listFiles())) {
            Files.delete(file.toPath());
        }
    }

    static void printHeader(String... names) {
        System.out.printf("%n| %s |%n| --- |%s%n", String.join(" | ", names), " --: |".repeat(names.length - 1));
    }

    static void printRow(String name, String format, Object... figures) {
        System.out.println("| " + name + " | " + String.format(Locale.ROOT, format, figures) + " |");
    }
}
