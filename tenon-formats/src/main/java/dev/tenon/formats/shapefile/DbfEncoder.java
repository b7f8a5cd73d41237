package dev.tenon.formats.shapefile;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.table.Field;
import dev.tenon.core.table.Fit;
import dev.tenon.core.table.Survey;
import dev.tenon.core.table.Value;
import dev.tenon.core.value.Kind;
import dev.tenon.core.value.Texts;
import dev.tenon.formats.Losses;
import dev.tenon.spec.ColumnType;

/** Turns values into the text of a table's fields, and finds what fields they need. Each thread needs its own. */
final class DbfEncoder {
    private static final int LONGEST_TEXT = 254;
    private static final int USUAL_FLOAT_WIDTH = 24;
    private static final int USUAL_FLOAT_DECIMALS = 15;

    /** What one column's values ask of its field. */
    static final class Needs {
        private final Survey survey = new Survey();
        private int width = 1;
        private boolean hasOddDate;

        void add(Value value) {
            if (!value.kind().isAbsent()) {
                survey.add(value);
                width = Math.max(width, text(value).length());
                hasOddDate |= value.field().type() == ColumnType.DATE
                        && (value.kind() != Kind.DATE || text(value).length() != "yyyy-mm-dd".length());
            }
        }

        Needs add(Needs other) {
            survey.add(other.survey);
            width = Math.max(width, other.width);
            hasOddDate |= other.hasOddDate;
            return this;
        }

        DbfField field(String name, Field column) {
            Fit fit = column.type().isNumber() && width < LONGEST_TEXT / 2
                    ? survey.settle(column.withFit(null)).fit()
                    : null;
            if (fit != null && fit.kind() == Kind.DOUBLE) {
                return new DbfField(name, 'N', Math.max(width, USUAL_FLOAT_WIDTH), USUAL_FLOAT_DECIMALS);
            } else if (fit != null
                    && fit.kind() != Kind.TEXT
                    && fit.scale() <= DbfField.MOST_EXACT_DECIMALS
                    && fit.precision() < LONGEST_TEXT / 2) {
                return new DbfField(
                        name, 'N', Math.max(width, fit.scale() == 0 ? 0 : fit.precision() + 2), fit.scale());
            } else if (column.type() == ColumnType.BOOLEAN || (column.type() == ColumnType.DATE && !hasOddDate)) {
                return column.type() == ColumnType.DATE ? new DbfField(name, 'D', 8, 0) : new DbfField(name, 'L', 1, 0);
            }
            return new DbfField(name, 'C', Math.min(width, LONGEST_TEXT), 0);
        }
    }

    private final Losses losses;

    DbfEncoder(Losses losses) {
        this.losses = losses;
    }

    private static Span text(Value value) {
        return value.kind() == Kind.TEXT
                ? value.content()
                : value.field().type() == ColumnType.TIMESTAMP ? value.text() : value.standardText();
    }

    void add(Value value, DbfField field, Bytes out) {
        int end = out.length() + field.width();
        if (value.kind().isAbsent()) {

            out.repeat(field.type() == 'L' ? '?' : field.type() == 'D' ? '0' : ' ', field.width());
        } else if (field.type() == 'L') {
            out.add(value.bits() != 0 ? 'T' : 'F');
        } else if (field.type() == 'D') {
            out.add(text(value).toString().replace("-", ""));
        } else if (field.type() == 'N') {
            Span digits = text(value);
            out.repeat(' ', field.width() - digits.length());
            out.add(digits);
        } else {
            out.add(fitted(value, field.width()));
            out.repeat(' ', end - out.length());
        }
    }

    private Span fitted(Value value, int width) {
        Span text = text(value);
        int zero = Words.indexOf(text.data, text.from, text.to, (byte) 0);
        if (text.isEmpty()) {
            losses.count(value.field(), "wrote null, which is all that a Shapefile has, for empty text");
        } else if (text.length() > width || zero < text.to) {
            losses.lose(
                    value, "a Shapefile's field holds " + LONGEST_TEXT + " bytes, and no NUL", "cut long text short");
            return Texts.shortened(text(value), Math.min(width, zero - text.from));
        } else if (text.data[text.to - 1] == ' ') {
            losses.lose(value, "a Shapefile cannot tell the spaces at its end from padding", "drop such spaces");
            return text(value);
        }
        return text;
    }
}
