package dev.tenon.core.explain;

import dev.tenon.core.bytes.Span;
import dev.tenon.core.key.KeyFormat;
import dev.tenon.core.key.KeyPair;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.TextBatchBuilder;
import dev.tenon.core.text.Phrases;
import java.util.HashSet;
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
                    + ", which looks like a placeholder. Join on a column that is filled in.");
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
                warnings.add("Rows matched on the key " + Phrases.quote(value) + ", which looks like a placeholder. "
                        + wayApart(keys, right, value));
            }
        }
    }

    /** Offers {@code null=} only where every such key has one unquoted spelling, since else it would not work. */
    private static String wayApart(List<List<KeyPair>> keys, Evidence input, String value) {
        Set<String> spellings = new HashSet<>();
        TextBatchBuilder rows = new TextBatchBuilder();
        input.head().glance(0, (key, cells) -> rows.addRow(cells));
        Batch batch = rows.build();
        Span cell = new Span();
        for (KeyPair pair : keys.stream().flatMap(List::stream).toList()) {
            for (int row = 0; row < batch.rowCount(); row++) {
                batch.cell(row, pair.column(input.side()), cell);
                if (cell.toString().replace("\"", "").strip().equalsIgnoreCase(value)) {
                    spellings.add(cell.toString());
                }
            }
        }
        String spelling = spellings.size() == 1 ? spellings.iterator().next() : "\"";
        return !input.source().takesNullText() || spelling.startsWith("\"")
                ? "To keep them apart, make it blank on one side."
                : "To keep them apart, read it as null, in every column: "
                        + Phrases.withOption(input.location(), "null=" + spelling);
    }

    private static Map<String, Integer> count(List<List<KeyPair>> keys, Sample sample) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        Span value = new Span();
        for (int key = 0; key < keys.size(); key++) {
            List<KeyPair> parts = keys.get(key);
            sample.glance(key, (bytes, cells) -> {
                for (KeyPair part : parts) {
                    KeyFormat.takePart(bytes, value);
                    if (!part.group()
                            && mayBePlaceholder(value)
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
