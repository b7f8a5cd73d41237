package dev.tenon.engine.memory;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Field;
import dev.tenon.core.value.Booleans;
import dev.tenon.core.value.Notation;
import dev.tenon.core.value.Numbers;
import dev.tenon.core.value.TimeReader;
import dev.tenon.spec.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.Temporal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/** Between Java's values and their text forms. */
public final class JavaValues {
    private JavaValues() {}

    static @Nullable ColumnType typeOf(@Nullable Object value) {
        if (value == null) {
            return null;
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            return ColumnType.TEXT;
        } else if (value instanceof Boolean) {
            return ColumnType.BOOLEAN;
        } else if (value instanceof Double || value instanceof Float) {
            return ColumnType.FLOAT;
        } else if (value instanceof BigDecimal) {
            return ColumnType.DECIMAL;
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte
                || value instanceof BigInteger) {
            return ColumnType.INTEGER;
        } else if (value instanceof LocalDate) {
            return ColumnType.DATE;
        } else if (value instanceof Instant || value instanceof LocalDateTime || value instanceof OffsetDateTime) {
            return ColumnType.TIMESTAMP;
        }
        throw new IllegalArgumentException(
                "A table cannot hold a " + value.getClass().getName());
    }

    /** Throws for a value that would not come back as it went in. */
    static void check(@Nullable Object value) {
        if (value instanceof Temporal && !new TimeReader(Notation.STANDARD).read(Span.of(value.toString()))) {
            throw new IllegalArgumentException("A table holds times between the years 0 and 9999, not " + value);
        }
        if (value instanceof CharSequence || value instanceof Character) {
            if (value.toString().codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
                throw new IllegalArgumentException("A table cannot hold text with half of a surrogate pair");
            }
        }
    }

    static String format(Object value) {
        if (value instanceof Double number && Double.isFinite(number)) {
            // Java 17's own digits are not always the shortest.
            return plain(NumberOutput.toString(number.doubleValue(), true));
        } else if (value instanceof Float number && Float.isFinite(number)) {
            return plain(NumberOutput.toString(number.floatValue(), true));
        }
        return value.toString();
    }

    private static String plain(String digits) {
        return digits.equals("-0.0") ? "-0" : canonical(digits, '.');
    }

    private static String canonical(String number, char decimalMark) {
        Bytes canonical = new Bytes();
        Numbers.addCanonical(Span.of(number), decimalMark, canonical);
        return canonical.toString();
    }

    public static @Nullable Object parse(@Nullable String text, Field field) {
        if (text == null || (text.isEmpty() && field.type() != ColumnType.TEXT)) {
            return null;
        }
        String number = text.replace(field.notation().decimalMark(), '.');
        return switch (field.type()) {
            case TEXT -> text;
            case BOOLEAN -> Booleans.read(Span.of(text));
            case INTEGER -> {
                BigInteger whole = new BigDecimal(number).toBigIntegerExact();
                yield whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
            }
            case DECIMAL -> new BigDecimal(number);
            case FLOAT -> Objects.requireNonNullElseGet(Numbers.nonFinite(text), () -> Double.valueOf(number));
            case DATE -> time(text, field).date();
            case TIMESTAMP -> timestamp(text, field);
        };
    }

    private static Object timestamp(String text, Field field) {
        if (!field.notation().equals(Notation.STANDARD) || text.endsWith("Z")) {
            return time(text, field).instant();
        }
        try {
            return DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from);
        } catch (DateTimeParseException anotherSpelling) {
            return time(text, field).instant();
        }
    }

    private static TimeReader time(String text, Field field) {
        TimeReader reader = new TimeReader(field.notation());
        if (!reader.read(Span.of(text))) {
            throw new DateTimeException("Not a time between the years 0 and 9999: " + text);
        }
        return reader;
    }
}
