package dev.tenon.formats.csv;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Cells;
import dev.tenon.formats.Inlet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first records of a file, as one dialect reads them. */
final class Opening {
    private static final int MOST_RECORDS = 120;
    private static final int ROWS_THAT_MUST_FIT = 20;

    final Dialect dialect;

    private final byte[] data;
    private final Tokenizer tokens;
    /** The records that are not empty rows. Other methods count among these. */
    private final List<Integer> filled = new ArrayList<>();

    Opening(Dialect dialect, Bytes text, boolean whole, Inlet inlet) {
        this.dialect = dialect;
        data = text.array();
        tokens = new Tokenizer(dialect, inlet);
        // A CR at the very end may be half of a CR LF.
        boolean endsInReturn = !whole && data[text.length() - 1] == '\r';
        tokens.tokenize(data, endsInReturn ? text.length() - 1 : text.length(), whole);
        for (int record = 0; record < tokens.recordCount && filled.size() < MOST_RECORDS; record++) {
            if (!tokens.isEmptyRow(data, record)) {
                filled.add(record);
            }
        }
    }

    int size() {
        return filled.size();
    }

    @Nullable
    Fault fault() {
        return tokens.fault();
    }

    int fieldCount(int line) {
        return line < size() ? tokens.fieldCounts[filled.get(line)] : 0;
    }

    boolean onlyFirstFilled(int line) {
        return tokens.isEmptyAfter(data, filled.get(line), 1);
    }

    /** Whether a field has a quote that opens in it and one that closes in another, as {@code id;"a,b"} has by commas. */
    boolean cutsQuotedText(int line) {
        Span field = new Span();
        int unbalanced = 0;
        for (int at = start(line), left = fieldCount(line); left > 0; left--, at = field.to + 1) {
            long quotes = tokens.field(data, at, field)
                    .toString()
                    .chars()
                    .filter(c -> c == dialect.quote())
                    .count();
            unbalanced += (int) (quotes % 2);
        }
        return unbalanced > 1;
    }

    List<String> values(int line) {
        List<String> values = new ArrayList<>();
        Span field = new Span();
        Bytes unquoted = new Bytes();
        for (int at = start(line); values.size() < fieldCount(line); ) {
            at = tokens.field(data, at, field).to + 1;
            if (!field.isEmpty()) {
                Cells.decode(field, dialect.quote(), unquoted);
            }
            values.add(field.toString());
        }
        return values;
    }

    /** Whether the rows below would be read without error if this were the header. */
    boolean rowsFit(int header, boolean padRows) {
        int columns = fieldCount(header);
        for (int line = header + 1; line < Math.min(size(), header + 1 + ROWS_THAT_MUST_FIT); line++) {
            if ((fieldCount(line) < columns && !padRows) || !tokens.isEmptyAfter(data, filled.get(line), columns)) {
                return false;
            }
        }
        return true;
    }

    int start(int line) {
        return tokens.starts[filled.get(line)];
    }

    /** Where the next record starts. */
    int end(int line) {
        return tokens.starts[filled.get(line) + 1];
    }

    int emptyRowsAbove(int line) {
        return filled.get(line) - line;
    }
}
