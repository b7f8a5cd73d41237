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
    private final boolean verbatim;
    private final Keys[] partKeys;
    private final Span value = new Span();
    private final Bytes unquoted = new Bytes();
    private final Bytes encoded = new Bytes();

    public KeyEncoder(List<KeyPart> parts) {
        this.parts = parts.toArray(new KeyPart[0]);
        encoders = new ValueEncoder[this.parts.length];
        partKeys = new Keys[this.parts.length];
        boolean allVerbatim = true;
        for (int part = 0; part < encoders.length; part++) {
            encoders[part] = new ValueEncoder(this.parts[part].rule(), this.parts[part].notation());
            partKeys[part] = new Keys();
            allVerbatim &= this.parts[part].rule().isVerbatim();
        }
        verbatim = allVerbatim;
    }

    public void encode(Batch batch, Keys keys, Rejections rejections) {
        keys.reset(batch.rowCount());
        if (verbatim && batch instanceof TextBatch text && useCells(text, keys)) {
            return;
        }
        keys.reset(batch.rowCount());
        encoded.clear();
        for (int row = 0; row < batch.rowCount(); row++) {
            int start = encoded.length();
            if (addKey(batch, row, rejections)) {
                keys.set(row, start, encoded.length());
            } else {
                keys.setAbsent(row);
            }
        }
        keys.setData(encoded.array());
    }

    /** Makes the keys straight from the cells' bytes. Gives up at the first cell that needs more than that. */
    private boolean useCells(TextBatch batch, Keys keys) {
        if (parts.length == 1) {
            return pointAtCells(batch, parts[0], keys);
        }
        for (int part = 0; part < parts.length; part++) {
            partKeys[part].reset(batch.rowCount());
            if (!pointAtCells(batch, parts[part], partKeys[part])) {
                return false;
            }
        }
        encoded.clear();
        for (int row = 0; row < batch.rowCount(); row++) {
            joinParts(batch.data(), row, keys);
        }
        keys.setData(encoded.array());
        return true;
    }

    private static boolean pointAtCells(TextBatch batch, KeyPart part, Keys keys) {
        keys.setData(batch.data());
        for (int row = 0; row < batch.rowCount(); row++) {
            if (!pointAtCell(batch, row, part, keys)) {
                return false;
            }
        }
        return true;
    }

    private static boolean pointAtCell(TextBatch batch, int row, KeyPart part, Keys keys) {
        int from = batch.start(row, part.column());
        int to = batch.end(from);
        if (!batch.isBareAscii()) {
            byte[] data = batch.data();
            boolean quoted = data[from] == Cells.QUOTE && from < to;
            if ((quoted && Words.indexOf(data, ++from, --to, Cells.QUOTE) < to) || Texts.mayNeedNormalising(data, from, to)) {
                return false;
            }
        }
        if (from < to || part.blanks() == BlankKeys.MATCH) {
            keys.set(row, from, to);
            return true;
        }
        keys.setAbsent(row);
        return part.blanks() == BlankKeys.UNMATCHED;
    }

    private void joinParts(byte[] data, int row, Keys keys) {
        int start = encoded.length();
        for (Keys part : partKeys) {
            if (!part.has(row)) {
                keys.setAbsent(row);
                return;
            }
            encoded.addShort(data, part.start(row), part.start(row) + part.length(row));
            encoded.add(KeyFormat.PART_SEPARATOR);
        }
        keys.set(row, start, encoded.length() - 1);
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
