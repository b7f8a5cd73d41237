package dev.tenon.transform;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record of an input or an output. A value is null, or by its field's type a String, Integer, Long, Double,
 * BigDecimal, Boolean, Instant, byte array, List or Map. An input's whole numbers are Longs.
 *
 * <p>A field or value that does not fit throws {@link IllegalArgumentException}.
 */
public interface DataRecord {
    List<String> fieldNames();

    /** A field's position, from 0. It saves time to ask once, in {@link RecordTransform#init}. */
    int indexOf(String field);

    /** False for an input that has ended. Its fields then read as null. */
    boolean isPresent();

    @Nullable
    Object get(int field);

    default @Nullable Object get(String field) {
        return get(indexOf(field));
    }

    /** Also takes any other number that the field can hold, and for a date a LocalDate or LocalDateTime, as UTC. */
    void set(int field, @Nullable Object value);

    default void set(String field, @Nullable Object value) {
        set(indexOf(field), value);
    }

    /** Takes another record's field. An input's is written as it came, and is never parsed. */
    void copy(int field, DataRecord from, int fromField);

    /** Copies the fields that have the same name, exactly or else but for case. An input that has ended gives none. */
    void copyByName(DataRecord from);
}
