package dev.tenon.spark;

import dev.tenon.spark.internal.Datasets;
import dev.tenon.spark.internal.SpreadJoin;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The outputs of a join. Each is worked out on its own, so cache the inputs to use several. */
public final class JoinPorts {
    private final SparkSession session;
    private final SpreadJoin join;
    private final boolean setsAside;

    JoinPorts(SparkSession session, SpreadJoin join, boolean setsAside) {
        this.session = session;
        this.join = join;
        this.setsAside = setsAside;
    }

    /** The same join, in which a rejected row does not fail the other ports. */
    public JoinPorts settingRejectedAside() {
        return new JoinPorts(session, join, true);
    }

    public Dataset<Row> joined() {
        return port("joined");
    }

    public Dataset<Row> unmatchedLeft() {
        return port("unmatched-left");
    }

    public Dataset<Row> unmatchedRight() {
        return port("unmatched-right");
    }

    public Dataset<Row> rejected() {
        return port("rejected");
    }

    private Dataset<Row> port(String name) {
        return Datasets.of(session, setsAside ? join.settingRejectedAside() : join, name);
    }
}
