package dev.tenon.core.rows;

import dev.tenon.core.exec.Execution;
import dev.tenon.core.key.KeyHasher;
import dev.tenon.core.key.KeyedBatch;
import dev.tenon.core.key.Keys;
import dev.tenon.core.key.RowShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Splits rows by the hash of one key, so that equal keys meet in the same partition. Row order is kept in each. */
public final class Partitioner {
    private final Execution execution;
    private final KeyHasher hasher;
    private final int count;

    public Partitioner(Execution execution, int count) {
        this.execution = execution;
        this.count = count;
        hasher = execution.newHasher();
    }

    /** The partitions' rows have that one key, any operands, and their cells only if asked. Rows with no such key are left out. */
    public List<RowBuffer> split(RowBuffer rows, int key, boolean withCells, Scope scope) {
        RowShape shape = rows.shape().withOneKey(withCells ? rows.shape().columnCount() : 0);
        List<RowBuffer> partitions = new ArrayList<>();
        for (int partition = 0; partition < count; partition++) {
            partitions.add(scope.own(RowBuffer.onDisk(execution, shape, count)));
        }
        rows.replay().scan(execution, () -> {
            RowPacker[] packers = new RowPacker[count];
            Arrays.setAll(packers, partition -> new RowPacker());
            return (batch, turn) -> {
                distribute(batch, key, shape, packers);
                turn.await();
                for (int partition = 0; partition < count; partition++) {
                    partitions.get(partition).add(packers[partition]);
                }
            };
        });
        partitions.forEach(RowBuffer::finish);
        return partitions;
    }

    private void distribute(KeyedBatch batch, int key, RowShape shape, RowPacker[] packers) {
        int columnCount = shape.columnCount();
        Keys keys = batch.keys(key);
        for (int row = 0; row < batch.rowCount(); row++) {
            if (keys.has(row)) {
                RowPacker packer = packers[(int) ((Integer.toUnsignedLong(hasher.hash(keys, row)) * count) >>> 32)];
                packer.begin(batch.rowNumber(row));
                packer.addKey(keys, row);
                if (shape.hasOperands()) {
                    packer.addKey(batch.keys(batch.keyCount() - 1), row);
                }
                if (columnCount > 0) {
                    batch.rows().addCells(row, 0, columnCount, packer.bytes());
                }
                packer.end();
            }
        }
    }
}
