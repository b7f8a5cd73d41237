package dev.tenon.core.value;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * How an input spells its numbers and times.
 *
 * @param timeFormat a pattern, {@code epoch-s} or {@code epoch-ms}; ISO 8601 is read in any case
 * @param zone the zone of times that have no offset
 */
public record Notation(char decimalMark, @Nullable String timeFormat, ZoneId zone) implements Serializable {
    public static final Notation STANDARD = new Notation('.', null, ZoneOffset.UTC);

    public Notation withTimeFormat(@Nullable String format) {
        return new Notation(decimalMark, format, zone);
    }
}
