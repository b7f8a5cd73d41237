package dev.tenon.core.key;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.TextBatch;
import dev.tenon.core.value.Texts;
import dev.tenon.spec.BlankKeys;
import java.util.List;

/** Encodes one key, of one or more columns, for every row of a batch. Each thread needs its own. */
public final class KeyEncoder {
    /** Told of each value that cannot be a key. Its row is left with no key. */
    public interface Rejections {
        void reject(int row, int column, Rejection reason);
    }

    private final KeyPart[] parts;
    private final ValueEncoder[] encoders;
    private final Span value = new Span();
    private final Bytes unquoted = new Bytes();
    private final Bytes encoded = new Bytes();

    public KeyEncoder(List<KeyPart> parts) {
        this.parts = parts.toArray(new KeyPart[0]);
        encoders = new ValueEncoder[this.parts.length];
        for (int part = 0; part < encoders.length; part++) {
            encoders[part] = new ValueEncoder(this.parts[part].rule(), this.parts[part].notation());
        }
    }

    /** Returns whether every row has a key. */
    public boolean encode(Batch batch, Keys keys, Rejections rejections) {
        keys.reserve(batch.rowCount());
        if (parts.length == 1 && parts[0].rule().isVerbatim() && pointAtCells(batch, parts[0].column(), keys)) {
            return true;
        }
        encoded.clear();
        boolean allKeyed = true;
        for (int row = 0; row < batch.rowCount(); row++) {
            int start = encoded.length();
            if (addKey(batch, row, rejections)) {
                keys.set(row, start, encoded.length());
            } else {
                keys.setAbsent(row);
                allKeyed = false;
            }
        }
        keys.setData(encoded.array());
        return allKeyed;
    }

    /** Lets the keys be the cells themselves. Gives up at the first cell that is not its own key. */
    private boolean pointAtCells(Batch batch, int column, Keys keys) {
        if (!(batch instanceof TextBatch text)) {
            return false;
        }
        byte[] data = text.data();
        for (int row = 0; row < text.rowCount(); row++) {
            int from = text.start(row, column);
            int to = text.start(row, column + 1) - 1;
            if (data[from] == Cells.QUOTE && from < to && Words.indexOf(data, ++from, --to, Cells.QUOTE) < to) {
                return false;
            }
            if (from == to || Texts.mayNeedNormalising(data, from, to)) {
                return false;
            }
            keys.set(row, from, to);
        }
        keys.setData(data);
        return true;
    }

    private boolean addKey(Batch batch, int row, Rejections rejections) {
        boolean usable = true;
        for (int part = 0; part < parts.length; part++) {
            if (part > 0) {
                encoded.add(KeyFormat.PART_SEPARATOR);
            }
            // Later parts are still read after a blank one, since any of them may reject the row.
            usable &= addPart(batch, row, parts[part], encoders[part], rejections);
        }
        return usable;
    }

    private boolean addPart(Batch batch, int row, KeyPart part, ValueEncoder encoder, Rejections rejections) {
        boolean isNull = !Cells.read(batch, row, part.column(), value, unquoted);
        encoder.prepare(value);
        if (value.isEmpty() && (isNull || part.blanks() != BlankKeys.REJECT_NULL)) {
            if (part.blanks() == BlankKeys.REJECT || part.blanks() == BlankKeys.REJECT_NULL) {
                rejections.reject(row, part.column(), Rejection.BLANK_KEY);
            }
            return part.blanks() == BlankKeys.MATCH;
        }
        if (encoder.add(value, encoded)) {
            return true;
        }
        rejections.reject(row, part.column(), part.rule().numbers() ? Rejection.NOT_A_NUMBER : Rejection.NOT_A_TIME);
        return false;
    }
}
