package dev.tenon.spark;

import dev.tenon.spec.DiffSpec;
import dev.tenon.spec.JoinSpec;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Tenon beside Spark's own operators, from Parquet to a sink that drops the rows. It is here for Spark's class path. */
final class SparkBenchmark {
    private static final int ROUNDS = Integer.getInteger("rounds", 5);
    private static final long ROWS = 10_000_000;

    private final SparkSession spark = SparkSession.builder()
            .master("local[*]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.log.level", "OFF")
            .config("spark.ui.enabled", false)
            .getOrCreate();
    private final String folder;

    private SparkBenchmark(String folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) {
        org.apache.spark.util.Utils.setLogLevelIfNeeded("OFF");
        new SparkBenchmark(arguments[0]).run();
    }

    private Dataset<Row> table(String name, long rows, String... columns) {
        spark.range(0, rows, 1, 4).selectExpr(columns).write().mode("ignore").parquet(folder + "/" + name);
        return spark.read().parquet(folder + "/" + name);
    }

    private Dataset<Row> contacts(String side, long rows) {
        return table(
                side + rows,
                rows,
                "id AS " + side,
                "concat('u', pmod(xxhash64(id, '" + side + "'), " + 2 * rows + "), '@example.org') AS " + side
                        + "_mail",
                "pmod(xxhash64('" + side + "', id), " + 2 * rows + ") AS " + side + "_phone");
    }

    private void run() {
        System.out.println("| Job | Tenon | Spark | Ratio |\n| --- | --: | --: | --: |");
        Dataset<Row> left = table(
                "left", ROWS, "pmod(id * 7919, 11000000) AS k", "concat('name ', id) AS name", "id / 100 AS amount");
        Dataset<Row> right = table(
                "right",
                ROWS,
                "pmod(id * 104729, 11000000) AS k",
                "concat('city ', id % 2000) AS city",
                "int(id % 500) AS quantity");
        race(
                "Equi-join, 10M x 10M",
                () -> TenonSpark.join(left, right, JoinSpec.on("k")).joined(),
                left.join(right, "k"));
        Dataset<Row> small = table("small", 10_000, "int(id) AS quantity", "concat('label ', id) AS label");
        race(
                "Equi-join, 10M x 10k",
                () -> TenonSpark.join(right, small, JoinSpec.on("quantity")).joined(),
                right.join(small, "quantity"));

        Dataset<Row> revised = table(
                "revised",
                ROWS,
                "pmod(id * 7919, 11000000) + if(id % 400 = 0, 11000000, 0) AS k",
                "concat('name ', id) AS name",
                "id / 100 + if(id % 200 = 1, 1, 0) AS amount");
        left.createOrReplaceTempView("l");
        revised.createOrReplaceTempView("r");
        race(
                "Keyed diff, 10M rows",
                () -> TenonSpark.diff(left, revised, DiffSpec.builder().key("k").build())
                        .diff(),
                spark.sql("""
                SELECT CASE WHEN l.k IS NULL THEN 'added' WHEN r.k IS NULL THEN 'deleted' ELSE 'updated' END, coalesce(r.k, l.k), coalesce(r.name, l.name), coalesce(r.amount, l.amount)
                FROM l FULL JOIN r ON l.k = r.k WHERE l.k IS NULL OR r.k IS NULL OR NOT (l.name <=> r.name AND l.amount <=> r.amount)"""));

        JoinSpec either = JoinSpec.builder()
                .on("l_mail=r_mail")
                .on("l_phone=r_phone")
                .any()
                .build();
        Dataset<Row> many = TenonSpark.join(contacts("l", ROWS), contacts("r", ROWS), either)
                .joined();
        System.out.printf(Locale.ROOT, "| Any-of, 10M x 10M | %.1f s | | |%n", seconds(many));
        Dataset<Row> few = TenonSpark.join(contacts("l", 200_000), contacts("r", 200_000), either)
                .joined();
        long start = System.nanoTime();
        long rows = contacts("l", 200_000)
                .join(contacts("r", 200_000), functions.expr("l_mail = r_mail OR l_phone = r_phone"))
                .count();
        double theirs = (System.nanoTime() - start) / 1e9;
        double ours = seconds(few);
        requireSame(rows, few.count());
        System.out.printf(
                Locale.ROOT, "| Any-of, 200k x 200k, once | %.1f s | %.1f s | %.0fx |%n", ours, theirs, theirs / ours);
    }

    /** A dataset that is used again keeps its shuffles, so each round makes its own from fresh plans. */
    private static void race(String name, Supplier<Dataset<Row>> ours, Dataset<Row> theirs) {
        requireSame(ours.get().count(), theirs.count());
        double[][] times = new double[2][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            times[0][round] = seconds(ours.get());
            times[1][round] = seconds(theirs);
        }
        Arrays.stream(times).forEach(Arrays::sort);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f s | %.1f s | %.2fx |%n",
                name,
                times[0][ROUNDS / 2],
                times[1][ROUNDS / 2],
                times[1][ROUNDS / 2] / times[0][ROUNDS / 2]);
    }

    private static void requireSame(long rows, long otherRows) {
        if (rows != otherRows) {
            throw new IllegalStateException(rows + " rows against " + otherRows);
        }
    }

    private static double seconds(Dataset<Row> rows) {
        long start = System.nanoTime();
        rows.write().format("noop").mode("overwrite").save();
        return (System.nanoTime() - start) / 1e9;
    }
}
