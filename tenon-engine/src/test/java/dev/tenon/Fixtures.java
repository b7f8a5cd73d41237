package dev.tenon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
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

    /** Ways to run a job that should all leave its result as it is. Each tells how many bytes it spilled. */
    static Map<String, Resources> strains(Path folder, AtomicLong spilled) {
        Resources plain = Resources.defaults().tempDir(folder).progress((read, total, bytes) -> spilled.set(bytes));
        Map<String, Resources> strains = new LinkedHashMap<>();
        strains.put("plain", plain);
        strains.put("tiny batches", plain.threads(4).strained(16, -1));
        strains.put("colliding hashes", plain.threads(1).strained(200, 0x81000003));
        strains.put("spill", plain.threads(1).memory(600).strained(64, -1));
        strains.put("spill on several threads", plain.threads(3).memory(8_000).strained(16, -1));
        strains.put("spill with one hash", plain.memory(900).strained(100, 0));
        return strains;
    }

    static <T> T pick(SplittableRandom random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
