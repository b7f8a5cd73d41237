package dev.tenon.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command lines of Tenon and its peers. A peer has several settings, of which its best is used. */
record Commands(Path project, DataSets data, Path outputs) {
    Path out(String format) {
        return outputs.resolve("out." + format);
    }

    List<String> tenon(Query query, String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of(project.resolve("tenon").toString(), "join"));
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

    List<String> library(Query query) throws IOException {
        List<String> inputs = inputs(query);
        return java(
                LibraryRun.class,
                query.name(),
                inputs.get(0),
                inputs.get(1),
                out(query.format()).toString());
    }

    List<List<String>> duckDb(Query query) throws IOException {
        List<List<String>> settings = new ArrayList<>();
        for (String options :
                query.format().equals("csv") ? List.of(", all_varchar = false", ", all_varchar = true") : List.of("")) {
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

    List<String> fingerprint(Query query) {
        return java(DuckDbRun.class, DuckDbRun.fingerprint(out(query.format())));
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
