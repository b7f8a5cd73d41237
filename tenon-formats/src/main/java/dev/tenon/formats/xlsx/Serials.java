package dev.tenon.formats.xlsx;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Tagged;
import dev.tenon.core.value.Kind;
import dev.tenon.core.value.TimeText;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A workbook holds a date as a count of days, which only the cell's number format tells from any other number. */
record Serials(List<Style> styles, boolean startsIn1904) {
    static final long MILLIS_PER_DAY = TimeText.unitsPerDay(3);

    /** The serial of 1970-01-01. Before March 1900 it is one less, since Excel takes 1900 for a leap year. */
    static final int EPOCH = 25_569;

    static final int FALSE_LEAP_DAY = 60;
    static final int YEAR_10000 = 2_958_466;
    private static final int EPOCH_1904 = 24_107;

    enum Style {
        NUMBER,
        DATE,
        DATE_AND_TIME,
        TIME;

        /** @param code null for a built-in format */
        static Style of(String id, @Nullable String code) {
            if (code == null) {
                return id.equals("22")
                        ? DATE_AND_TIME
                        : id.matches("1[89]|2[01]|3[23]|4[57]")
                                ? TIME
                                : id.matches("1[4-7]|2[7-9]|3[0-6]|5[0-8]") ? DATE : NUMBER;
            }
            String letters = code.toLowerCase(Locale.ROOT)
                    .replaceAll("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm", "");
            boolean hasTime = letters.matches("(?s).*[hs].*");
            if (letters.contains("[")) {
                // Elapsed time, which may be any length.
                return NUMBER;
            } else if (letters.matches("(?s).*[yd].*")) {
                return hasTime ? DATE_AND_TIME : DATE;
            }
            return hasTime ? TIME : letters.contains("m") ? DATE : NUMBER;
        }
    }

    /** Appends the cell of a number that has that style. */
    void addCell(double number, int styleNumber, Bytes out) {
        Style style = styleNumber >= 0 && styleNumber < styles.size() ? styles.get(styleNumber) : Style.NUMBER;
        long millis = Math.round(number * MILLIS_PER_DAY);
        long days = millis / MILLIS_PER_DAY;
        if (style == Style.NUMBER || !(number >= 0 && number < YEAR_10000)) {
            addNumber(number, out);
        } else if (days == 0 && (style == Style.TIME || !startsIn1904)) {
            Tagged.addFixed(Kind.TIME, 3, millis, out);
        } else if (days == FALSE_LEAP_DAY && !startsIn1904) {
            Bytes text = new Bytes();
            text.add("1900-02-29T");
            TimeText.addTime(millis % MILLIS_PER_DAY, 3, text);
            Tagged.add(Kind.TEXT, Span.of(text.toString().replace("T00:00:00", "")), out);
        } else {
            long epoch = startsIn1904 ? EPOCH_1904 : days < FALSE_LEAP_DAY ? EPOCH - 1 : EPOCH;
            if (style == Style.DATE && millis % MILLIS_PER_DAY == 0) {
                Tagged.addFixed(Kind.DATE, 0, days - epoch, out);
            } else {
                Tagged.addFixed(Kind.LOCAL, 3, millis - epoch * MILLIS_PER_DAY, out);
            }
        }
    }

    private static void addNumber(double number, Bytes out) {
        if (number == Math.rint(number) && Math.abs(number) < 1e15) {
            Tagged.addFixed(Kind.INTEGER, 0, (long) number, out);
        } else {
            Tagged.addDouble(number, out);
        }
    }
}
