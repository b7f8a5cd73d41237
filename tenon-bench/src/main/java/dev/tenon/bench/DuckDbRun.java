package dev.tenon.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Runs one statement in DuckDB, in a process of its own so that its memory can be measured. */
final class DuckDbRun {
    private DuckDbRun() {}

    /** Prints a query's first value, or for any other statement its seconds and the kibibytes held before it. */
    public static void main(String[] arguments) throws SQLException, IOException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET preserve_insertion_order = false");
            String idle = residentKibibytes();
            long start = System.nanoTime();
            if (statement.execute(arguments[0]) && arguments[0].startsWith("SELECT")) {
                try (ResultSet result = statement.getResultSet()) {
                    System.out.println(result.next() ? result.getString(1) : "");
                }
            } else {
                System.out.println((System.nanoTime() - start) / 1e9 + " " + idle);
            }
        }
    }

    private static String residentKibibytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .findFirst()
                .orElseThrow()
                .replaceAll("\\D", "");
    }

    static String join(Query query, Path left, Path right, Path out, String options) {
        String select = "SELECT * FROM l " + query.mode() + " JOIN r USING (" + String.join(", ", query.keys()) + ")";
        if (query.any()) {
            // As two hash joins, since an OR condition would be a nested loop.
            select = """
                    SELECT * FROM l JOIN r ON l.FIRST = r.FIRST
                    UNION ALL SELECT * FROM l JOIN r ON l.SECOND = r.SECOND AND l.FIRST <> r.FIRST""".replace("FIRST", query.keys().get(0))
                    .replace("SECOND", query.keys().get(1));
        }
        return over(select, left, right, out, options);
    }

    static List<String> settings(String format) {
        return format.equals("csv") ? List.of(", all_varchar = false", ", all_varchar = true") : List.of("");
    }

    /** Writes a query of the tables l and r. DuckDB reads one that is used twice only once. */
    static String over(String select, Path left, Path right, Path out, String options) {
        return "COPY (WITH l AS (FROM " + reader(left, options) + "), r AS (FROM " + reader(right, options) + ") "
                + select + ") TO " + literal(out);
    }

    private static String reader(Path file, String options) {
        String format =
                file.toString().replace(".gz", "").replaceAll(".*\\.", "").replace("jsonl", "json");
        return "read_" + format + "(" + literal(file) + (format.equals("csv") ? options : "") + ")";
    }

    /** The same for two files that have the same rows in any order, however they spell their numbers. */
    static String fingerprint(Path file) {
        return "SELECT count(*) || ':' || sum(hash(*COLUMNS(*))) FROM " + literal(file);
    }

    static String copy(Path from, Path to) {
        return "COPY (FROM " + literal(from) + ") TO " + literal(to);
    }

    private static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
