package dev.tenon.spec;

import dev.tenon.core.text.Phrases;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How far apart two numbers may be, and still be equal.
 *
 * @param columns a name, pattern or comma list, or null for every attribute that has no tolerance of its own
 * @param percent whether the amount is a percentage of the old value
 */
public record Tolerance(@Nullable String columns, BigDecimal amount, boolean percent) implements Serializable {

    /** Takes {@code [COLUMN=]X[%]}. */
    public static Tolerance parse(String text) {
        Matcher parts = Pattern.compile(
                        "(?s)(?:(.+)=)? *((?:\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})(?:[eE][-+]?\\d{1,3})?) *(%?)")
                .matcher(text);
        if (!parts.matches()) {
            throw new TenonException(
                    ErrorCode.BAD_OPTION,
                    "--tolerance takes a number that is not negative, as in 0.01, 5% or price=0.01, not "
                            + Phrases.quote(text) + ".");
        }
        return new Tolerance(
                parts.group(1), new BigDecimal(parts.group(2)), !parts.group(3).isEmpty());
    }

    /**
     * Whether the two count as equal.
     *
     * @hidden
     */
    public boolean allows(BigDecimal oldValue, BigDecimal newValue) {
        BigDecimal most = percent ? oldValue.abs().multiply(amount).movePointLeft(2) : amount;
        return oldValue.subtract(newValue).abs().compareTo(most) <= 0;
    }
}
