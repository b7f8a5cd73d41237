package dev.tenon.core.join;

import dev.tenon.core.exec.Execution;
import dev.tenon.core.index.Indexes;
import dev.tenon.core.index.Repeat;
import dev.tenon.core.key.KeyPair;
import dev.tenon.core.key.Side;
import dev.tenon.core.rows.RowBuffer;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import org.jspecify.annotations.Nullable;

/** Holds one side to {@code --expect}. */
final class Cardinality {
    private Cardinality() {}

    /** Throws if a key repeats. Uses the rows' indexes if they have any. */
    static void requireUnique(
            JoinPlan plan, Side side, RowBuffer rows, @Nullable Indexes indexes, Execution execution) {
        for (int key = 0; key < plan.keys().size(); key++) {
            Repeat repeat = indexes == null
                    ? Repeat.firstIn(rows, key, execution)
                    : Repeat.firstIn(indexes.list().get(key));
            if (repeat != null) {
                throw new TenonException(
                        ErrorCode.REPEATED_KEY,
                        plan.schema(side).table() + ": the key "
                                + KeyPair.describe(plan.keys().get(key), side, repeat.key())
                                + (plan.keys().get(key).stream()
                                                .allMatch(pair -> pair.rule().isVerbatim())
                                        ? ""
                                        : ", however it is spelt,")
                                + " is in rows " + (repeat.firstRow() + 1) + " and " + (repeat.secondRow() + 1)
                                + " of the data, but --expect asks for unique " + side.word()
                                + " keys. Remove the repeat, or add a column to the key with another --on.");
            }
        }
    }
}
