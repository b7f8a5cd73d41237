package dev.tenon.core.explain;

import dev.tenon.core.bytes.Span;
import dev.tenon.core.key.KeyFormat;
import dev.tenon.core.key.KeyPair;
import dev.tenon.core.text.Phrases;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Notices keys that stand for "no value", such as -99. They miss, or worse, match each other. */
public final class Placeholders {
    private static final int LONGEST = 9;
    private static final Set<String> KNOWN = Set.of(
            "-99",
            "-999",
            "-9999",
            "-99999",
            "-",
            "--",
            "?",
            "n/a",
            "#n/a",
            "n.a.",
            "null",
            "\\n",
            "nan",
            "none",
            "unknown",
            "missing",
            "undefined");

    private Placeholders() {}

    public static void hint(List<List<KeyPair>> keys, Evidence input, List<String> hints) {
        for (Map.Entry<String, Integer> found : count(keys, input.misses()).entrySet()) {
            hints.add((input.misses().isComplete() ? "" : "at least ")
                    + Phrases.count(found.getValue(), input.side().word() + " row") + " missed with the key "
                    + Phrases.quote(found.getKey())
                    + ", which looks like a placeholder. Join on a column that is filled"
                    + " in, or read it as null: " + asNull(input, found.getKey()));
        }
    }

    public static void warnOfMatches(List<List<KeyPair>> keys, Evidence left, Evidence right, List<String> warnings) {
        Map<String, Integer> onRight = count(keys, right.head());
        if (onRight.isEmpty()) {
            return;
        }
        Set<String> missed = count(keys, left.misses()).keySet();
        for (Map.Entry<String, Integer> onLeft : count(keys, left.head()).entrySet()) {
            String value = onLeft.getKey();
            // Once on each side, it is as likely to be a real key.
            if (onLeft.getValue() * onRight.getOrDefault(value, 0) > 1 && !missed.contains(value)) {
                warnings.add("Rows matched on the key " + Phrases.quote(value)
                        + ", which looks like a placeholder. To keep them apart, read it as null: "
                        + asNull(right, value));
            }
        }
    }

    private static String asNull(Evidence input, String value) {
        return Phrases.withOption(input.location(), "null=" + value);
    }

    private static Map<String, Integer> count(List<List<KeyPair>> keys, Sample sample) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        Span value = new Span();
        for (int key = 0; key < keys.size(); key++) {
            int parts = keys.get(key).size();
            sample.glance(key, (bytes, cells) -> {
                for (int part = 0; part < parts; part++) {
                    KeyFormat.takePart(bytes, value);
                    if (mayBePlaceholder(value)
                            && KNOWN.contains(value.toString().toLowerCase(Locale.ROOT))) {
                        counts.merge(value.toString(), 1, Integer::sum);
                    }
                }
            });
        }
        return counts;
    }

    /** Spares most keys, which end in a digit, from being made into strings. */
    private static boolean mayBePlaceholder(Span value) {
        return !value.isEmpty()
                && value.length() <= LONGEST
                && (value.data[value.from] == '-' || !Character.isDigit(value.data[value.to - 1]));
    }
}
