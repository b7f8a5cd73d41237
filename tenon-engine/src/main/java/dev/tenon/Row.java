package dev.tenon;

import dev.tenon.engine.memory.JavaValues;
import dev.tenon.engine.memory.MemoryTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a {@link Table}. */
public final class Row {
    private final MemoryTable table;
    private final int row;

    Row(MemoryTable table, int row) {
        this.table = table;
        this.row = row;
    }

    /** The value as it was written, or null. */
    public @Nullable String text(String column) {
        return table.text(row, table.schema().require(column));
    }

    /**
     * The value by its column's type: a String, Boolean, Long (BigInteger if it is too large), BigDecimal, Double or
     * LocalDate, a LocalDateTime, OffsetDateTime or Instant, or null.
     */
    public @Nullable Object get(String column) {
        return value(table.schema().require(column));
    }

    /** Every value, as {@link #get} gives it. */
    public List<@Nullable Object> values() {
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0; column < table.schema().size(); column++) {
            values.add(value(column));
        }
        return values;
    }

    private @Nullable Object value(int column) {
        return JavaValues.parse(table.text(row, column), table.schema().field(column));
    }

    @Override
    public String toString() {
        return values().toString();
    }
}
