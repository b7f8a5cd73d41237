package dev.tenon.spec;

import dev.tenon.core.text.Phrases;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** When two values are equal. The modifiers affect the comparison only, never the output. */
public record Equality(Comparison comparison, boolean trim, boolean ignoreCase) implements Serializable {
    public static final Equality EXACT = new Equality(Comparison.EXACT, false, false);

    /**
     * The comparisons and modifiers, as options spell them.
     *
     * @hidden
     */
    public static final List<String> WORDS = List.of("exact", "string", "auto", "num", "time", "trim", "nocase");

    /** Takes a comparison and modifiers with colons between, such as {@code auto:trim}. Any may be left out. */
    public static Equality parse(String text) {
        List<String> words =
                new ArrayList<>(List.of(text.toLowerCase(Locale.ROOT).split(":", -1)));
        boolean trim = words.removeIf("trim"::equals);
        boolean ignoreCase = words.removeIf("nocase"::equals);
        words.removeIf(String::isEmpty);
        if (words.size() > 1 || !WORDS.containsAll(words)) {
            String problem = WORDS.containsAll(words)
                    ? " names two comparisons. Keep one."
                    : " is no comparison. Use " + String.join(", ", WORDS) + ".";
            throw new TenonException(ErrorCode.BAD_OPTION, Phrases.quote(text) + problem);
        }
        return new Equality(
                words.isEmpty()
                        ? Comparison.EXACT
                        : Comparison.valueOf(words.get(0).toUpperCase(Locale.ROOT)),
                trim,
                ignoreCase);
    }

    public Equality as(Comparison newComparison) {
        return new Equality(newComparison, trim, ignoreCase);
    }

    public Equality trimmed() {
        return new Equality(comparison, true, ignoreCase);
    }

    public Equality ignoringCase() {
        return new Equality(comparison, trim, true);
    }

    /** As {@link #parse} takes it. */
    @Override
    public String toString() {
        return Phrases.keyword(comparison) + (trim ? ":trim" : "") + (ignoreCase ? ":nocase" : "");
    }
}
