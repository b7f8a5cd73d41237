package dev.tenon.spark.internal;

import dev.tenon.core.table.Schema;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaRDD;

/** An operation that is bound to its inputs on the cluster. */
public interface Spread {
    List<String> ports();

    Schema schema(String port);

    /**
     * The rows of those ports, and each task's counts. Nothing runs yet.
     *
     * @param keep is given what will be used more than once, and may cache it
     */
    JavaRDD<Piece> pieces(Set<String> ports, UnaryOperator<JavaRDD<Piece>> keep);
}
