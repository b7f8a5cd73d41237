package dev.tenon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One run's time and peak resident memory. */
record Measurement(double seconds, double mebibytes) {
    /**
     * Runs a command to its end. A command that prints two numbers is taken at its word: its query's seconds, and the
     * kibibytes that it held before the query, which are not counted against it.
     */
    static Measurement of(List<String> command) throws IOException {
        Path peak = Files.createTempFile("tenon-bench", ".txt");
        try {
            List<String> timed = new ArrayList<>(List.of("time", "-q", "-f", "%M", "-o", peak.toString()));
            timed.addAll(command);
            long start = System.nanoTime();
            String printed = run(timed);
            double seconds = (System.nanoTime() - start) / 1e9;
            double kibibytes = Double.parseDouble(Files.readString(peak).strip());
            if (printed.isEmpty()) {
                return new Measurement(seconds, kibibytes / 1024);
            }
            String[] own = printed.split(" ", -1);
            return new Measurement(Double.parseDouble(own[0]), (kibibytes - Double.parseDouble(own[1])) / 1024);
        } finally {
            Files.delete(peak);
        }
    }

    /** Returns what the command printed. */
    static String run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.onExit().join().exitValue() != (command.contains("diff") ? 1 : 0)) {
            throw new IOException("Failed: " + String.join(" ", command));
        }
        return printed;
    }

    static Measurement median(List<Measurement> runs) {
        return new Measurement(median(runs, Measurement::seconds), median(runs, Measurement::mebibytes));
    }

    private static double median(List<Measurement> runs, ToDoubleFunction<Measurement> figure) {
        return runs.stream().mapToDouble(figure).sorted().toArray()[runs.size() / 2];
    }
}
