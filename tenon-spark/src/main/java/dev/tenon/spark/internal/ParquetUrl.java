package dev.tenon.spark.internal;

import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.engine.Location;
import dev.tenon.engine.Outputs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Parquet in one of Hadoop's file systems, which Spark reads and writes itself. */
final class ParquetUrl {
    private static final String TYPES_PARTITIONS = "spark.sql.sources.partitionColumnTypeInference.enabled";

    private final SparkSession session;
    private final String url;
    private final String name;

    ParquetUrl(SparkSession session, Location location) {
        this.session = session;
        url = location.path();
        name = Phrases.printable(url);
        if (!location.options().getOrDefault("format", url).matches(".*parquet/?")
                || !location.without("format").options().isEmpty()) {
            throw Failures.badOption(
                    name + ": at a URL, Spark reads and writes only Parquet, with no option but format=parquet.");
        }
    }

    static boolean isUrl(String path) {
        return path.matches("\\w{2,}:/.*");
    }

    /** Takes the run's outputs, so that none replaces one of these files. */
    Frame read(Outputs outputs) {
        Dataset<Row> rows = readUnchanged();
        for (String file : rows.inputFiles()) {
            if (file.startsWith("file:")) {
                outputs.protect(Path.of(URI.create(file).getPath()), name);
            }
        }
        return Datasets.frame(rows, name);
    }

    /** Left to itself, Spark reads the folder zip=01001 as 1001, and only the columns of one file. */
    private Dataset<Row> readUnchanged() {
        String setting = session.conf().get(TYPES_PARTITIONS);
        session.conf().set(TYPES_PARTITIONS, false);
        try {
            return session.read().option("mergeSchema", true).parquet(url);
        } finally {
            session.conf().set(TYPES_PARTITIONS, setting);
        }
    }

    /** Spark would only say so after the work, when other outputs have been written. */
    void requireAbsent() {
        org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(url);
        try {
            if (path.getFileSystem(session.sessionState().newHadoopConf()).exists(path)) {
                throw Failures.badOption(
                        "Cannot write " + name + ": nothing at a URL is replaced. Remove it, or choose another name.");
            }
        } catch (IOException e) {
            throw Failures.io("write " + name, e);
        }
    }

    void write(Dataset<Row> rows) {
        rows.write().parquet(url);
    }
}
