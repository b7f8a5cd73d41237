package dev.tenon.bench;

import dev.tenon.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command lines of Tenon and its peers. A peer has several settings, of which its best is used. */
record Commands(Path project, DataSets data, Path outputs) {
    Path out(String format) {
        return outputs.resolve("out." + format);
    }

    List<String> tenon(List<String> words) {
        return Stream.concat(Stream.of(project.resolve("tenon").toString()), words.stream())
                .toList();
    }

    /** The same job in a JVM with default flags, as a program that uses the library would have. */
    static List<String> library(List<String> words) {
        return java(Main.class, words.toArray(new String[0]));
    }

    List<String> words(Query query, String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of("join"));
        command.addAll(inputs(query));
        command.addAll(List.of(
                "--on",
                String.join(",", query.keys()),
                "--mode",
                query.mode(),
                "--quiet",
                "-o",
                out(query.format()).toString()));
        if (query.any()) {
            command.add("--any");
        }
        command.addAll(List.of(more));
        return command;
    }

    List<List<String>> duckDb(Query query) throws IOException {
        List<List<String>> settings = new ArrayList<>();
        for (String options : DuckDbRun.settings(query.format())) {
            String sql = DuckDbRun.join(
                    query,
                    data.file(query.left(), query.format()),
                    data.file(query.right(), query.format()),
                    out(query.format()),
                    options);
            settings.add(java(DuckDbRun.class, sql));
        }
        return settings;
    }

    List<List<String>> polars(Query query) throws IOException {
        List<List<String>> settings = new ArrayList<>();
        for (String setting : switch (query.format()) {
            case "csv" -> List.of("typed,sink", "text,sink", "typed,collect", "text,collect");
            case "parquet" -> List.of("snappy,sink", "zstd,sink", "snappy,collect");
            default -> List.of("sink");
        }) {
            List<String> command = new ArrayList<>(List.of(
                    "node", project.resolve("tenon-bench/polars/join.js").toString()));
            command.addAll(inputs(query));
            command.addAll(List.of(
                    out(query.format()).toString(),
                    String.join(",", query.keys()),
                    query.any() ? "any" : query.mode(),
                    setting));
            settings.add(command);
        }
        return settings;
    }

    List<String> emptyProgram() {
        return java(EmptyProgram.class);
    }

    private List<String> inputs(Query query) throws IOException {
        return List.of(
                data.file(query.left(), query.format()).toString(),
                data.file(query.right(), query.format()).toString());
    }

    static List<String> java(Class<?> main, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }
}
