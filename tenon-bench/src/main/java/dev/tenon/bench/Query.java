package dev.tenon.bench;

import java.util.List;
import java.util.stream.Stream;

/**
 * One join to time.
 *
 * @param keys columns that have the same name on both sides
 * @param any whether one equal key is enough; there are then two keys
 */
record Query(
        String name,
        String description,
        String left,
        String right,
        List<String> keys,
        String mode,
        boolean any,
        String format) {
    Query(String name, String description, String left, String right, List<String> keys, String mode, boolean any) {
        this(name, description, left, right, keys, mode, any, "csv");
    }

    static final List<Query> STANDARD = List.of(
            inner("q1", "10M x 10, integer key", "x", "small", "id1"),
            inner("q2", "10M x 10k, integer key", "x", "medium", "id2"),
            new Query("q3", "10M x 10k, left join", "x", "medium", List.of("id2"), "left", false),
            inner("q4", "10M x 10k, text key", "x", "medium", "id5"),
            inner("q5", "10M x 10M, integer key", "x", "big", "id3"),
            inner("wide", "500k x 100k, 60 columns of quoted and non-ASCII text", "articles", "authors", "author"),
            inner("two-keys", "10M x 2M, two-column key", "sales", "stock", "store", "sku"),
            inner("small-left", "100k x 10M", "watchlist", "big", "id3"),
            new Query(
                    "any",
                    "3M x 3M, either of two keys",
                    "leads",
                    "clients",
                    List.of("email", "phone"),
                    "inner",
                    true));

    /** Some of those again, with inputs and output in another format. */
    static final List<String> TYPED = List.of(
            "q2.jsonl",
            "q2.parquet",
            "q3.parquet",
            "q5.parquet",
            "wide.parquet",
            "two-keys.parquet",
            "small-left.parquet",
            "200-columns.parquet",
            "low-match.parquet",
            "skew.parquet",
            "fan-out.parquet",
            "many-to-many.parquet");

    /** Other shapes than those that Tenon was first tuned on. */
    static final List<Query> FURTHER = List.of(
            inner("fan-out", "10k x 10M, every right row matches", "medium", "x", "id2"),
            new Query("full", "10M x 10M, full join", "x", "big", List.of("id3"), "full", false),
            inner("200-columns", "100k x 100k, 200 columns", "survey", "authors", "author"),
            inner("low-match", "10M x 100k, 1% of the rows match", "x", "watchlist", "id3"),
            inner("many-to-many", "1M x 1M, ten rows of each key on each side", "tags", "topics", "id"),
            inner("skew", "5M x 1M, long keys, half of the rows on 1% of them", "visits", "pages", "url"));

    private static Query inner(String name, String description, String left, String right, String... keys) {
        return new Query(name, description, left, right, List.of(keys), "inner", false);
    }

    private Query in(String newFormat) {
        return new Query(name + "." + newFormat, description, left, right, keys, mode, any, newFormat);
    }

    /** Any query may be named with a format, as in {@code wide.parquet}. */
    static Query named(String name) {
        if (name.contains(".")) {
            return named(name.substring(0, name.indexOf('.'))).in(name.substring(name.indexOf('.') + 1));
        }
        return Stream.concat(STANDARD.stream(), FURTHER.stream())
                .filter(query -> query.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No benchmark is named " + name));
    }
}
