package dev.tenon.core.table;

import dev.tenon.core.value.Notation;
import dev.tenon.spec.ColumnType;

/** A column's name, its type, and how its text spells numbers and times. */
public record Field(String name, ColumnType type, Notation notation) {
    public static Field text(String name) {
        return new Field(name, ColumnType.TEXT, Notation.STANDARD);
    }

    public Field named(String newName) {
        return new Field(newName, type, notation);
    }

    /** This field, if it can hold the other's values too. Else text, the one type that holds both unchanged. */
    public Field widenedFor(Field other) {
        return type == ColumnType.TEXT || (type == other.type && notation.equals(other.notation))
                ? this
                : typed(ColumnType.TEXT);
    }

    public Field typed(ColumnType newType) {
        return new Field(name, newType, notation);
    }
}
