package dev.tenon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Shorthand for the tests' tables. */
final class Fixtures {
    private Fixtures() {}

    /** CSV text in which " / " ends a line. */
    static Input csv(String text) {
        return csv(text, "t.csv");
    }

    static Input csv(String text, String name) {
        return Input.of(new ByteArrayInputStream(lines(text).getBytes(UTF_8)), name);
    }

    static String lines(String text) {
        return text.replace(" / ", "\n") + "\n";
    }

    static String run(Join join) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        join.writeTo(Output.of(out, "out.csv"));
        return out.toString(UTF_8).stripTrailing().replace("\n", " / ");
    }

    static List<List<String>> cells(Table table) {
        List<String> columns = table.columns();
        return table.rows().stream()
                .map(row -> columns.stream().map(row::text).toList())
                .toList();
    }

    static List<String> files(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        }
    }
}
