package dev.tenon.bench;

import java.util.List;

/** Joins with other comparisons, dialects and outputs. */
final class Variants {
    private static final String USING = "SELECT * FROM l JOIN r USING (id2)";

    private Variants() {}

    static List<Duel> duels() {
        List<String> plain = List.of("join", "--on", "id2");
        return List.of(
                new Duel(
                        "auto",
                        "x",
                        "medium",
                        "csv",
                        List.of("join", "--on", "id2:auto"),
                        List.of("SELECT l.*, r.* EXCLUDE (id2) FROM l JOIN r ON l.id2::BIGINT = r.id2::BIGINT")),
                new Duel(
                        "nocase",
                        "x",
                        "medium",
                        "csv",
                        List.of("join", "--on", "id5:nocase"),
                        List.of("SELECT l.*, r.* EXCLUDE (id5) FROM l JOIN r ON lower(l.id5) = lower(r.id5)")),
                new Duel("semicolons", "semicolons", "medium", "csv", plain, List.of(USING)),
                new Duel("gzip", "x.csv.gz", "medium", "csv", plain, List.of(USING)),
                new Duel("mixed", "x.parquet", "medium", "csv", plain, List.of(USING)),
                // DuckDB writes only the main output.
                new Duel(
                        "every-output",
                        "x",
                        "medium",
                        "csv",
                        List.of(
                                "join",
                                "--on",
                                "id2",
                                "--mode",
                                "full",
                                "--unmatched-left",
                                "@l.csv",
                                "--unmatched-right",
                                "@r.csv",
                                "--rejected",
                                "@x.csv"),
                        List.of(USING.replace("JOIN", "FULL JOIN"))));
    }
}
