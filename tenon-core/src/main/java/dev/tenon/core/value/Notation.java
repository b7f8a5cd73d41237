package dev.tenon.core.value;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How an input spells its numbers and times.
 *
 * @param timeFormat a pattern, {@code epoch-s} or {@code epoch-ms}; ISO 8601 is read in any case
 * @param zone the zone of times that have no offset
 */
public record Notation(char decimalMark, @Nullable String timeFormat, ZoneId zone) implements Serializable {
    public static final Notation STANDARD = new Notation('.', null, ZoneOffset.UTC);

    // The generated ones are slow to start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Notation that
                && decimalMark == that.decimalMark
                && Objects.equals(timeFormat, that.timeFormat)
                && zone.equals(that.zone);
    }

    @Override
    public int hashCode() {
        return Objects.hash(decimalMark, timeFormat, zone);
    }

    public Notation withTimeFormat(@Nullable String format) {
        return new Notation(decimalMark, format, zone);
    }
}
