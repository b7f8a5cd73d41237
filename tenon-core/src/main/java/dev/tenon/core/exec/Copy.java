package dev.tenon.core.exec;

import dev.tenon.core.table.Batch;
import dev.tenon.core.table.Sink;
import dev.tenon.core.table.Source;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Passes every row of a source to a sink. */
public final class Copy {
    private Copy() {}

    /** Returns the number of rows. */
    public static long rows(Supplier<Source.Reader> readers, Sink sink, Execution execution) {
        AtomicLong rowCount = new AtomicLong();
        execution.run(() -> new Pipeline.Worker() {
            private final Source.Reader reader = readers.get();
            private final Port port = new Port(sink);

            @Override
            public boolean fetch() {
                return reader.fetch();
            }

            @Override
            public void process(Pipeline.Turn turn) {
                Batch batch = reader.decode();
                turn.number(reader::settle);
                port.encode(batch, turn);
                port.write(turn);
                rowCount.addAndGet(batch.rowCount());
            }
        });
        return rowCount.get();
    }
}
