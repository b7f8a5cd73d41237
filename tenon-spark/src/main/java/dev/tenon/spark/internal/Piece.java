package dev.tenon.spark.internal;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Some of a task's output: a block of one port's rows, or its counts. */
public record Piece(String port, Serializable content) implements Serializable {
    static final String COUNTS = "counts";

    static JavaRDD<byte[]> blocks(JavaRDD<Piece> pieces, String port) {
        return pieces.filter(piece -> piece.port.equals(port)).map(piece -> (byte[]) piece.content);
    }

    static <T> List<T> counts(JavaRDD<Piece> pieces, Class<T> type) {
        return pieces.filter(piece -> piece.port.equals(COUNTS)).collect().stream()
                .map(piece -> type.cast(piece.content))
                .toList();
    }
}
