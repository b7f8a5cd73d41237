package dev.tenon.core.join;

import dev.tenon.core.exec.Execution;
import dev.tenon.core.exec.Pipeline;
import dev.tenon.core.index.KeyIndex;
import dev.tenon.core.rows.KeyedRows;
import dev.tenon.core.rows.RowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Streams the left rows past indexes of the right rows. */
final class MemoryJoin {
    /** Past this, a batch's pairs are too much work for the one thread that found them. */
    private static final int MOST_PAIRS_FOR_ONE_THREAD = 4 * PairFinder.PAIRS_PER_BLOCK;

    private final JoinPlan plan;
    private final Execution execution;
    private final Tally tally;
    private final RowShape rightShape;
    private final Supplier<PairWriter> writers;
    private final List<BlockWriter> helpers = new ArrayList<>();

    MemoryJoin(JoinPlan plan, Execution execution, Tally tally, RowShape rightShape, Supplier<PairWriter> writers) {
        this.plan = plan;
        this.execution = execution;
        this.tally = tally;
        this.rightShape = rightShape;
        this.writers = writers;
    }

    void run(KeyedRows left, List<KeyIndex> indexes) {
        left.scan(execution, () -> {
            PairFinder finder = new PairFinder(indexes, plan);
            BlockWriter own = new BlockWriter();
            return (batch, turn) -> {
                long bound = finder.probe(batch);
                if (bound > Math.max(MOST_PAIRS_FOR_ONE_THREAD, (long) indexes.size() * batch.rowCount())) {
                    turn.await();
                    writeOnAllThreads(finder);
                } else if (finder.next(own.pairs, (int) bound + 1)) {
                    own.writer.write(own.pairs, turn);
                }
                turn.await();
                finder.countGroups(tally, 0);
            };
        });
    }

    /** The other workers are waiting for this batch's turn to end, so their cores are free. */
    private void writeOnAllThreads(PairFinder finder) {
        while (helpers.size() < execution.threads()) {
            helpers.add(new BlockWriter());
        }
        AtomicInteger hired = new AtomicInteger();
        execution.run(() -> new Pipeline.Worker() {
            private final BlockWriter helper = helpers.get(hired.getAndIncrement());

            @Override
            public boolean fetch() {
                return finder.next(helper.pairs, PairFinder.PAIRS_PER_BLOCK);
            }

            @Override
            public void process(Pipeline.Turn turn) {
                helper.writer.write(helper.pairs, turn);
            }
        });
    }

    private final class BlockWriter {
        final Pairs pairs = new Pairs(rightShape);
        final PairWriter writer = writers.get();
    }
}
