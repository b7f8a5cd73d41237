package dev.tenon.core.join;

import dev.tenon.core.exec.Pipeline;
import dev.tenon.core.explain.Sample;
import dev.tenon.core.index.KeyIndex;
import dev.tenon.core.index.Prober;
import dev.tenon.core.key.KeyedBatch;
import dev.tenon.core.rows.KeyedRows;
import dev.tenon.core.rows.RowBuffer;
import dev.tenon.core.rows.RowPacker;
import dev.tenon.core.table.ColumnRuns;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps only the right rows that some left row matches, so that memory follows a small left side while the output
 * stays in left order. Keeping too many is harmless, so where most rows match it looks at few batches.
 */
final class RightSieve implements KeyedRows.Step {
    private static final int BATCHES_PASSED_UNSEEN = 15;

    private final List<Prober> probers = new ArrayList<>();
    private final long[][] matches;
    private final ColumnRuns columns;
    private final RowBuffer kept;
    private final Sample dropped;
    private final RowPacker packer = new RowPacker();
    private int batchesToPass;

    RightSieve(List<KeyIndex> leftIndexes, ColumnRuns columns, RowBuffer kept, Sample dropped) {
        this.columns = columns;
        this.kept = kept;
        this.dropped = dropped;
        for (KeyIndex index : leftIndexes) {
            probers.add(new Prober(index));
        }
        matches = new long[probers.size()][];
    }

    @Override
    public void accept(KeyedBatch batch, Pipeline.Turn turn) {
        if (batchesToPass > 0) {
            batchesToPass--;
            packer.addAll(batch, columns);
            kept.add(packer, turn);
            return;
        }
        for (int key = 0; key < matches.length; key++) {
            matches[key] = probers.get(key).find(batch.keys(key), batch.rowCount());
        }
        for (int row = 0; row < batch.rowCount(); row++) {
            if (isMatched(row)) {
                packer.add(batch, row, columns);
            }
        }
        batchesToPass = packer.rowCount() > batch.rowCount() * 0.75 ? BATCHES_PASSED_UNSEEN : 0;
        kept.add(packer, turn);
        for (int row = 0; dropped.isComplete() && row < batch.rowCount(); row++) {
            if (!isMatched(row)) {
                dropped.offer(batch, row);
            }
        }
    }

    private boolean isMatched(int row) {
        for (long[] byKey : matches) {
            if (byKey[row] != KeyIndex.NO_MATCH) {
                return true;
            }
        }
        return false;
    }
}
