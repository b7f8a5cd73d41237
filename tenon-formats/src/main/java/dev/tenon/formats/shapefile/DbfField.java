package dev.tenon.formats.shapefile;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.spec.ColumnType;

/** A field of a dBASE table: C for text, N or F for numbers, L for booleans and D for dates. */
record DbfField(String name, char type, int width, int decimals) {
    static final int DESCRIPTOR_BYTES = 32;
    static final int NAME_BYTES = 10;

    /** With more decimals than this, as in the usual 24.15, a field holds floats and its digits are only padding. */
    static final int MOST_EXACT_DECIMALS = 8;

    ColumnType columnType() {
        return switch (type) {
            case 'C', 'V' -> ColumnType.TEXT;
            case 'L' -> ColumnType.BOOLEAN;
            case 'D' -> ColumnType.DATE;
            case 'N', 'F' ->
                type == 'F' || decimals > MOST_EXACT_DECIMALS
                        ? ColumnType.FLOAT
                        : decimals > 0 ? ColumnType.DECIMAL : ColumnType.INTEGER;
            default ->
                throw new Malformed("its field " + Phrases.quote(name) + " has the dBASE type "
                        + Phrases.quote(String.valueOf(type)) + ", which a Shapefile does not have");
        };
    }

    void addDescriptor(Bytes out) {
        int start = out.length();
        out.add(name);
        out.repeat(0, start + NAME_BYTES + 1 - out.length());
        out.add(type);
        out.repeat(0, 4);
        out.add(width);
        out.add(decimals);
        out.repeat(0, start + DESCRIPTOR_BYTES - out.length());
    }
}
