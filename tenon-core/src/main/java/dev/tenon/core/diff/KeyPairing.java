package dev.tenon.core.diff;

import dev.tenon.core.exec.Execution;
import dev.tenon.core.index.KeyIndex;
import dev.tenon.core.index.PartitionedIndex;
import dev.tenon.core.index.Prober;
import dev.tenon.core.rows.RowBuffer;
import dev.tenon.core.rows.RowPacker;
import dev.tenon.core.rows.RowSet;
import dev.tenon.core.rows.SortedRuns;
import org.jspecify.annotations.Nullable;

/** Pairs old and new rows that have the same key, in their files' order. */
final class KeyPairing {
    private final OpenRows olds;
    private final OpenRows news;
    private final Execution execution;

    KeyPairing(OpenRows olds, OpenRows news, Execution execution) {
        this.olds = olds;
        this.news = news;
        this.execution = execution;
    }

    /** Takes the first row of a match that is not yet paired, and returns its address, or else no match. */
    static long claim(KeyIndex index, long match, RowSet paired) {
        int member = KeyIndex.isGroup(match) ? index.visit(match) : 0;
        long address = member < index.size(match) ? index.address(match, member) : KeyIndex.NO_MATCH;
        return address != KeyIndex.NO_MATCH && paired.add(index.rowNumber(address)) ? address : KeyIndex.NO_MATCH;
    }

    /**
     * Pairs rows one to one.
     *
     * @param oldRows with no paired ones among them
     * @param partners if wanted, takes each paired old row under its partner's number
     */
    void pair(RowBuffer oldRows, RowBuffer newRows, @Nullable SortedRuns partners) {
        PartitionedIndex.visitAny(oldRows, newRows, execution, (index, probeRows, wholePartition) -> {
            RowBuffer run = partners == null ? null : oldRows.isInMemory() ? partners.newOnlyRun() : partners.newRun();
            RowPacker packer = new RowPacker();
            forEachMatch(index, probeRows, (number, match) -> {
                long address = news.paired.contains(number) ? KeyIndex.NO_MATCH : claim(index, match, olds.paired);
                if (address != KeyIndex.NO_MATCH && news.paired.add(number) && run != null) {
                    packer.addMatch(number, index.slabs(), address);
                    run.add(packer);
                }
            });
            if (run != null) {
                run.finish();
            }
        });
    }

    /** Marks every row for which the other side has any row of its key. */
    void markAll(RowBuffer oldRows, RowBuffer newRows) {
        PartitionedIndex.visitAny(
                oldRows,
                newRows,
                execution,
                (index, probeRows, wholePartition) -> forEachMatch(index, probeRows, (number, match) -> {
                    news.paired.add(number);
                    int unmarked = KeyIndex.isGroup(match) && index.visit(match) > 0 ? 0 : index.size(match);
                    for (int member = 0; member < unmarked; member++) {
                        olds.paired.add(index.rowNumber(index.address(match, member)));
                    }
                }));
    }

    private interface MatchVisitor {
        void visit(long rowNumber, long match);
    }

    /** Searches in parallel, and visits in order. */
    private void forEachMatch(KeyIndex index, RowBuffer probeRows, MatchVisitor visitor) {
        probeRows.replay().scan(execution, () -> {
            Prober prober = new Prober(index);
            return (batch, turn) -> {
                long[] matches = prober.find(batch.keys(0), batch.rowCount());
                turn.await();
                for (int row = 0; row < batch.rowCount(); row++) {
                    if (matches[row] != KeyIndex.NO_MATCH) {
                        visitor.visit(batch.rowNumber(row), matches[row]);
                    }
                }
            };
        });
    }
}
