package dev.tenon.core.value;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** Reads exact decimals: an optional sign, digits, an optional point and exponent. Never goes through a double. */
public final class Numbers {
    private static final int MAX_EXPONENT = 1_000;
    private static final int MAX_PLAIN_ZEROS = 24;
    private static final int NO_EXPONENT = Integer.MIN_VALUE;

    private Numbers() {}

    /**
     * Appends the one spelling that all texts of this number share, which is plain digits unless that takes many
     * zeros. Appends nothing and returns false if the text is not a number.
     */
    public static boolean addCanonical(Span text, char decimalMark, Bytes out) {
        byte[] data = text.data;
        int end = text.to;
        boolean negative = !text.isEmpty() && data[text.from] == '-';
        int start = negative || (!text.isEmpty() && data[text.from] == '+') ? text.from + 1 : text.from;
        int point = skipDigits(data, start, end);
        if (point == end && point > start && data[text.from] > '0' && text.length() <= MAX_PLAIN_ZEROS) {
            out.add(text);
            return true;
        }
        boolean hasPoint = point < end && data[point] == decimalMark;
        int digitsEnd = hasPoint ? skipDigits(data, point + 1, end) : point;
        int exponent = digitsEnd == end ? 0 : exponent(data, digitsEnd, end);
        if (digitsEnd - start == (hasPoint ? 1 : 0) || exponent == NO_EXPONENT) {
            return false;
        }

        int first = start;
        while (first < digitsEnd && (data[first] == '0' || first == point)) {
            first++;
        }
        if (first == digitsEnd) {
            out.add('0');
            return true;
        }
        int last = digitsEnd - 1;
        while (data[last] == '0' || last == point) {
            last--;
        }
        if (negative) {
            out.add('-');
        }
        int digitsAt = out.length();
        if (first < point && point < last) {
            out.add(data, first, point);
            out.add(data, point + 1, last + 1);
        } else {
            out.add(data, first, last + 1);
        }
        scale(out, digitsAt, exponent + (last < point ? point - 1 - last : point - last));
        return true;
    }

    /** As {@link #addCanonical}, but keeps the digits as written if JSON allows them. */
    public static boolean addAsJson(Span text, char decimalMark, Bytes out) {
        byte[] data = text.data;
        int start = !text.isEmpty() && data[text.from] == '-' ? text.from + 1 : text.from;
        int point = skipDigits(data, start, text.to);
        boolean hasPoint = point < text.to - 1 && data[point] == decimalMark;
        int end = hasPoint ? skipDigits(data, point + 1, text.to) : point;
        if (point == start || end < text.to || (data[start] == '0' && point > start + 1)) {
            return addCanonical(text, decimalMark, out);
        }
        out.add(text);
        if (hasPoint) {
            out.array()[out.length() - (text.to - point)] = '.';
        }
        return true;
    }

    /** Whether a number in its canonical spelling has no fraction. */
    public static boolean isWhole(Bytes canonical) {
        for (int at = 1; at < canonical.length(); at++) {
            if (canonical.array()[at] == '.' || canonical.array()[at] == '-') {
                return false;
            }
        }
        return true;
    }

    /** The NaN or infinity that the text spells, or null if it spells neither. */
    public static @Nullable Double nonFinite(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }

    /** Multiplies the significant digits at the end of the buffer by a power of ten. */
    private static void scale(Bytes out, int digitsAt, int power) {
        int digits = out.length() - digitsAt;
        if (power > MAX_PLAIN_ZEROS || -power - digits > MAX_PLAIN_ZEROS) {
            out.add("e" + power);
        } else if (power > 0) {
            out.repeat('0', power);
        } else if (power < 0) {
            int leadingZeros = Math.max(0, -power - digits + 1);
            insert(out, digitsAt, '0', leadingZeros);
            insert(out, out.length() + power, '.', 1);
        }
    }

    private static void insert(Bytes out, int at, char filler, int count) {
        byte[] data = out.reserve(count);
        System.arraycopy(data, at, data, at + count, out.length() - at);
        Arrays.fill(data, at, at + count, (byte) filler);
        out.setLength(out.length() + count);
    }

    private static int exponent(byte[] data, int from, int to) {
        if ((data[from] | 0x20) != 'e' || from + 1 == to) {
            return NO_EXPONENT;
        }
        boolean negative = data[from + 1] == '-';
        int start = negative || data[from + 1] == '+' ? from + 2 : from + 1;
        if (start == to || skipDigits(data, start, to) != to) {
            return NO_EXPONENT;
        }
        int value = 0;
        for (int at = start; at < to; at++) {
            value = value * 10 + data[at] - '0';
            if (value > MAX_EXPONENT) {
                return NO_EXPONENT;
            }
        }
        return negative ? -value : value;
    }

    public static int skipDigits(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }

    /** The JDK's own parsing takes time that grows as the square of the digits. */
    public static BigDecimal parse(String digits) {
        return NumberInput.parseBigDecimal(digits, true);
    }
}
