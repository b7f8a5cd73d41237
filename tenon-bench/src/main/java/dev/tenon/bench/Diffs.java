package dev.tenon.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The benchmarks of {@code tenon diff}. */
final class Diffs {
    private static final List<String> COLUMNS = List.of("name", "city", "since", "amount", "quantity", "status");

    private static final String FULL_JOIN =
            "SELECT CASE WHEN l.id IS NULL THEN 'added' WHEN r.id IS NULL THEN 'deleted' ELSE 'updated' END AS _change,"
                    + " coalesce(r.id, l.id) AS id, " + each("CASE WHEN r.id IS NULL THEN l.# ELSE r.# END AS #", ", ")
                    + " FROM l FULL JOIN r ON l.id = r.id WHERE l.id IS NULL OR r.id IS NULL OR "
                    + each("l.# IS DISTINCT FROM r.#", " OR ");
    private static final String EXCEPT =
            "SELECT 'added' AS _change, * FROM (FROM r EXCEPT ALL FROM l) UNION ALL SELECT 'deleted', * FROM (FROM l EXCEPT ALL FROM r)";
    private static final String GROUP = "SELECT if(n > 0, 'added', 'deleted') AS _change, * EXCLUDE (n, copy) FROM"
            + " (SELECT * EXCLUDE (side), sum(side)::BIGINT AS n FROM (SELECT *, -1 AS side FROM l UNION ALL SELECT *, 1 FROM r) GROUP BY ALL HAVING n <> 0), range(abs(n)) copies(copy)";

    private Diffs() {}

    private static String each(String template, String between) {
        return COLUMNS.stream().map(column -> template.replace("#", column)).collect(Collectors.joining(between));
    }

    static List<Duel> tables() {
        List<Duel> duels = new ArrayList<>();
        for (String format : List.of("csv", "parquet")) {
            for (String order : List.of("ordered", "shuffled")) {
                duels.add(new Duel(
                        "keyed-" + order + "." + format,
                        "accounts",
                        "accounts-" + order,
                        format,
                        List.of("diff", "--key", "id"),
                        List.of(FULL_JOIN)));
                duels.add(new Duel(
                        "keyless-" + order + "." + format,
                        "accounts",
                        "accounts-" + order,
                        format,
                        List.of("diff"),
                        List.of(EXCEPT, GROUP)));
            }
        }
        return duels;
    }

    /** The exact diff beside the one with a tolerance, where few shapes were touched and where all were. */
    static void polygons(Races races) throws IOException {
        Races.printHeader("Polygons", "Exact", "With tolerance", "Ratio", "Memory with tolerance");
        Commands commands = races.commands();
        for (String revision : List.of("edited", "redrawn")) {
            for (int count : new int[] {100_000, 1_000_000}) {
                List<String> exact = commands.tenon(List.of(
                        "diff",
                        commands.data().file("shapes-first-" + count).toString(),
                        commands.data().file("shapes-" + revision + "-" + count).toString(),
                        "--quiet",
                        "-o",
                        commands.out("csv").toString()));
                List<String> tolerant = Stream.concat(exact.stream(), Stream.of("--vertex-tolerance", "1e-6"))
                        .toList();
                List<Measurement> medians = races.alternate(List.of(exact, tolerant));
                Races.printRow(
                        String.format(Locale.ROOT, "%,d, %s", count, revision),
                        "%.2f s | %.2f s | %.1fx | %.0f MiB",
                        medians.get(0).seconds(),
                        medians.get(1).seconds(),
                        medians.get(1).seconds() / medians.get(0).seconds(),
                        medians.get(1).mebibytes());
            }
        }
    }
}
