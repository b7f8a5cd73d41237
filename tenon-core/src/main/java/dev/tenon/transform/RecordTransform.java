package dev.tenon.transform;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes output records from one record of each input. Only {@link #transform} is required, so a lambda will do.
 *
 * <p>The calls come in this order: {@link #init}, {@link #preExecute}, {@link #transform} for each step, and {@link
 * #postExecute}. They come one at a time, but not always on one thread.
 */
@FunctionalInterface
public interface RecordTransform extends Serializable {
    /** Sends each port its own record. */
    int ALL = Integer.MAX_VALUE;

    /** Sends port 0 its record. Any other port's number does so for that port. */
    int OK = 0;

    /** Sends nothing. */
    int SKIP = -1;

    /** Fails the run, as does any lower number. */
    int STOP = -2;

    /**
     * One step. The records are used again, so keep their values and not them.
     *
     * @param out a record for each port, with every field null
     * @return {@link #ALL}, a port's number, {@link #SKIP} or {@link #STOP}
     */
    int transform(DataRecord[] in, DataRecord[] out) throws Exception;

    /** Follows a step that threw, with the fields that it had set. By default the run fails. */
    default int transformOnError(Exception failure, DataRecord[] in, DataRecord[] out) throws Exception {
        throw failure;
    }

    /** False fails the run. The records have their fields, but no values yet. */
    default boolean init(DataRecord[] in, DataRecord[] out) throws Exception {
        return true;
    }

    default void preExecute() throws Exception {}

    default void postExecute() throws Exception {}

    /** The text for a failing result. */
    default @Nullable String getMessage() {
        return null;
    }

    /** The columns of each port for which the job declares none, as in {@code "id:long,total:decimal(12,2)"}. */
    default List<String> outputSchemas() {
        return List.of();
    }

    /** Whether no step leaves anything for another. If so, several threads take steps at once. */
    default boolean isStateless() {
        return false;
    }
}
