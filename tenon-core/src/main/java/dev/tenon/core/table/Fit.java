package dev.tenon.core.table;

import dev.tenon.core.value.Digits;
import dev.tenon.core.value.Kind;
import java.io.Serializable;

/**
 * A form that holds every number or time of a column exactly. An output that must declare its columns needs it.
 *
 * @param kind a fixed one, NUMBER for decimals that are too long for that, TEXT if nothing else will do, or NULL if the
 *     column has no value and so no type of its own
 * @param precision the most digits, of a DECIMAL or NUMBER
 */
public record Fit(Kind kind, int precision, int scale) implements Serializable {
    public static Fit of(Kind kind) {
        return new Fit(kind, 0, 0);
    }

    public static Fit decimal(int precision, int scale) {
        return new Fit(precision <= Digits.MOST ? Kind.DECIMAL : Kind.NUMBER, precision, scale);
    }
}
