package dev.tenon.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command lines of Tenon and its peers. A peer has several settings, of which its best is used. */
record Commands(Path project, DataSets data, Path out) {
    List<String> tenon(Query query, String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of(project.resolve("tenon").toString(), "join"));
        command.addAll(inputs(query));
        command.addAll(List.of(
                "--on", String.join(",", query.keys()), "--mode", query.mode(), "--quiet", "-o", out.toString()));
        if (query.any()) {
            command.add("--any");
        }
        command.addAll(List.of(more));
        return command;
    }

    List<String> library(Query query) throws IOException {
        List<String> inputs = inputs(query);
        return java(LibraryRun.class, query.name(), inputs.get(0), inputs.get(1), out.toString());
    }

    List<List<String>> duckDb(Query query) throws IOException {
        List<List<String>> settings = new ArrayList<>();
        for (boolean allText : new boolean[] {false, true}) {
            String sql = DuckDbRun.join(query, data.file(query.left()), data.file(query.right()), out, allText);
            settings.add(java(DuckDbRun.class, sql));
        }
        return settings;
    }

    List<List<String>> polars(Query query) throws IOException {
        List<List<String>> settings = new ArrayList<>();
        for (String setting : List.of("typed,sink", "text,sink", "typed,collect", "text,collect")) {
            List<String> command = new ArrayList<>(List.of(
                    "node", project.resolve("tenon-bench/polars/join.js").toString()));
            command.addAll(inputs(query));
            command.addAll(List.of(
                    out.toString(), String.join(",", query.keys()), query.any() ? "any" : query.mode(), setting));
            settings.add(command);
        }
        return settings;
    }

    List<String> fingerprint() {
        return java(DuckDbRun.class, DuckDbRun.fingerprint(out));
    }

    List<String> emptyProgram() {
        return java(EmptyProgram.class);
    }

    private List<String> inputs(Query query) throws IOException {
        return List.of(
                data.file(query.left()).toString(), data.file(query.right()).toString());
    }

    private static List<String> java(Class<?> main, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }
}
