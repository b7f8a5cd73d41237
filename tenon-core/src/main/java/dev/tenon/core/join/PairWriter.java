package dev.tenon.core.join;

import dev.tenon.core.exec.Pipeline;
import dev.tenon.core.exec.Port;
import dev.tenon.core.key.Side;
import dev.tenon.core.rows.PackedRow;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.ColumnRuns;
import dev.tenon.core.table.PairedBatch;
import dev.tenon.core.table.Projection;
import dev.tenon.spec.JoinMode;
import org.jspecify.annotations.Nullable;

/** One thread's way from a block of pairs to the outputs and the counts. */
final class PairWriter {
    private final Tally tally;
    private final boolean writesMatches;
    private final boolean writesEveryPair;
    private final boolean writesUnmatched;
    private final PairedBatch joined;
    private final PairedBatch unmatched;
    private final Port joinedPort;
    private final @Nullable Port unmatchedPort;
    private long[] rightNumbers = new long[0];

    PairWriter(JoinPlan plan, Projection projection, JoinSinks sinks, Tally tally) {
        this.tally = tally;
        JoinMode mode = plan.spec().mode();
        writesMatches = mode != JoinMode.ANTI;
        writesEveryPair = mode.carriesRightColumns();
        writesUnmatched = mode.keepsUnmatchedLeft();
        joined = new PairedBatch(projection);
        unmatched = new PairedBatch(
                Projection.of(ColumnRuns.of(plan.schema(Side.LEFT).allColumns())));
        joinedPort = new Port(sinks.joined());
        unmatchedPort = sinks.unmatchedLeft() == null ? null : new Port(sinks.unmatchedLeft());
    }

    /** Returns in the piece's turn. */
    void write(Pairs pairs, Pipeline.Turn turn) {
        if (rightNumbers.length < pairs.count) {
            rightNumbers = new long[pairs.leftRows.length];
        }
        int matched = pairs.right.gatherNumbers(rightNumbers);
        route(pairs);
        joinedPort.encode(joined, turn);
        if (unmatchedPort != null) {
            unmatchedPort.encode(unmatched, turn);
            unmatchedPort.write(turn);
        }
        joinedPort.write(turn);
        tally.countPairs(pairs, rightNumbers, matched);
        tally.countOutput(joined.rowCount());
    }

    private void route(Pairs pairs) {
        Batch left = pairs.left.rows().share();
        joined.reset(left, pairs.right, pairs.count);
        unmatched.reset(left, left, pairs.count);
        int previous = pairs.continuedRow;
        for (int pair = 0; pair < pairs.count; pair++) {
            int row = pairs.leftRows[pair];
            if (pairs.addresses[pair] == PackedRow.NO_ADDRESS) {
                unmatched.add(row, PairedBatch.NO_ROW);
                if (writesUnmatched) {
                    joined.add(row, PairedBatch.NO_ROW);
                }
            } else if (writesEveryPair || (writesMatches && row != previous)) {
                joined.add(row, pair);
            }
            previous = row;
        }
    }
}
