package dev.tenon.core.diff;

import dev.tenon.core.exec.Execution;
import dev.tenon.core.exec.Pipeline;
import dev.tenon.core.exec.Port;
import dev.tenon.core.rows.RowBuffer;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.ColumnRuns;
import dev.tenon.core.table.PairedBatch;
import dev.tenon.core.table.Projection;
import dev.tenon.core.table.Sink;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One thread's way to write some rows of each batch, as they came. */
final class PickedRows {
    private final PairedBatch picked;
    private final @Nullable Port port;

    /** With no sink, the rows go nowhere. */
    PickedRows(int columnCount, @Nullable Sink sink) {
        picked = new PairedBatch(
                Projection.of(ColumnRuns.of(IntStream.range(0, columnCount).toArray())));
        port = sink == null ? null : new Port(sink);
    }

    static void write(RowBuffer rows, LongPredicate wanted, Sink sink, Execution execution) {
        rows.replay().scan(execution, () -> {
            PickedRows output = new PickedRows(rows.shape().columnCount(), sink);
            return (batch, turn) -> {
                output.reset(batch.rows());
                for (int row = 0; row < batch.rowCount(); row++) {
                    if (wanted.test(batch.rowNumber(row))) {
                        output.add(row);
                    }
                }
                output.encode(turn);
                output.write(turn);
            };
        });
    }

    void reset(Batch rows) {
        picked.reset(rows, rows, rows.rowCount());
    }

    void add(int row) {
        picked.add(row, PairedBatch.NO_ROW);
    }

    void encode(Pipeline.Turn turn) {
        if (port != null) {
            port.encode(picked, turn);
        }
    }

    void write(Pipeline.Turn turn) {
        if (port != null) {
            port.write(turn);
        }
    }
}
