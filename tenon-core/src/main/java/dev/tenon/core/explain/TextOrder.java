package dev.tenon.core.explain;

import dev.tenon.core.key.KeyPair;
import dev.tenon.core.text.Phrases;
import dev.tenon.core.value.DateSpellings;
import dev.tenon.core.value.Notation;
import dev.tenon.spec.Comparison;
import dev.tenon.spec.Criterion;
import java.util.List;

/** Warns where an ordering compared dates or numbers as text, since their input spells them in a way of its own. */
public final class TextOrder {
    private static final int VALUES_TO_GO_BY = 40;

    private TextOrder() {}

    public static void warn(List<KeyPair> tests, Evidence input, List<String> warnings) {
        for (KeyPair pair : tests) {
            Criterion criterion = pair.criterion();
            if (!criterion.operator().isOrdering()
                    || pair.rule().strict()
                    || criterion.equality().comparison() == Comparison.STRING) {
                continue;
            }
            List<String> values = input.head().values(pair.column(input.side()), VALUES_TO_GO_BY);
            Notation own = input.field(pair).notation();
            List<Notation> dates = DateSpellings.fitting(values, own);
            String start = Phrases.quote(criterion.toString()) + " took values of "
                    + input.schema().table() + " for text. ";
            if (!dates.isEmpty() && !dates.contains(own)) {
                warnings.add(start + "If they are dates, read "
                        + Phrases.withOption(
                                input.location(), "time-format=" + dates.get(0).timeFormat()) + ".");
            } else if (own.decimalMark() == '.' && values.stream().anyMatch(value -> value.matches("[-+]?\\d+,\\d+"))) {
                warnings.add(start + "If they have decimal commas, read "
                        + Phrases.withOption(input.location(), "decimal=,") + ".");
            } else if (!pair.rule().trim()
                    && values.stream()
                            .anyMatch(value -> !value.equals(value.strip())
                                    && value.strip().matches("[-+]?\\d[-\\d.:T ]*"))) {
                warnings.add(start + "To disregard the spaces around them: " + pair.option(criterion.trimmed()));
            }
        }
    }
}
