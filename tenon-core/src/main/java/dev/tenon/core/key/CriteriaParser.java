package dev.tenon.core.key;

import dev.tenon.core.table.Schema;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.core.text.Suggestions;
import dev.tenon.spec.Condition;
import dev.tenon.spec.Criterion;
import dev.tenon.spec.Equality;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code LEFT[=RIGHT][:COMPARISON][:MODIFIER]}, alone or in a comma list. At each step the text is first tried
 * as a column's whole name, so that names such as {@code dc:title} and {@code City, State} need no escaping.
 */
public final class CriteriaParser {

    private final Predicate<String> isLeftColumn;
    private final Predicate<String> isRightColumn;

    public CriteriaParser(Schema left, Schema right) {
        isLeftColumn = name -> left.findPlace(name) != null;
        isRightColumn = name -> right.findPlace(name) != null;
    }

    /** Every name that the condition might mean on one side. A reader never takes a line with one for a title. */
    public static Set<String> possibleNames(Condition condition, Side side) {
        if (condition instanceof Criterion criterion) {
            return Set.of(side.pick(criterion.left(), criterion.right()));
        }
        String text = ((Condition.Written) condition).text();
        Set<String> names = new LinkedHashSet<>();
        List<String> items = new ArrayList<>(List.of(text.split(",", -1)));
        items.add(text);
        for (String item : items) {
            String columns = withoutWords(item);
            int equals = columns.indexOf('=');
            names.add(equals < 0 ? columns : side.pick(columns.substring(0, equals), columns.substring(equals + 1)));
            names.add(item);
        }
        return names;
    }

    public List<Criterion> parse(List<Condition> conditions) {
        List<Criterion> criteria = new ArrayList<>();
        for (Condition condition : conditions) {
            criteria.addAll(parse(condition));
        }
        return criteria;
    }

    private List<Criterion> parse(Condition condition) {
        if (condition instanceof Criterion criterion) {
            return List.of(criterion);
        }
        String text = ((Condition.Written) condition).text();
        Criterion whole = recognise(text);
        if (whole != null) {
            return List.of(whole);
        }
        List<Criterion> criteria = new ArrayList<>();
        boolean nameOnOneSide = isLeftColumn.test(withoutWords(text)) || isRightColumn.test(withoutWords(text));
        for (String item : nameOnOneSide ? new String[] {text} : text.split(",", -1)) {
            Criterion known = recognise(item);
            criteria.add(known != null ? known : likeliest(item));
        }
        return criteria;
    }

    /** The reading of the text under which both columns exist, if there is one. */
    private @Nullable Criterion recognise(String text) {
        for (int end = text.length(); end >= 0; end = lastWordStart(text, end)) {
            String columns = text.substring(0, end);
            if (isLeftColumn.test(columns) && isRightColumn.test(columns)) {
                return Criterion.of(columns).with(Equality.parse(text.substring(end)));
            }
            for (int equals = columns.indexOf('='); equals >= 0; equals = columns.indexOf('=', equals + 1)) {
                String left = columns.substring(0, equals);
                String right = columns.substring(equals + 1);
                if (isLeftColumn.test(left) && isRightColumn.test(right)) {
                    return Criterion.of(left, right).with(Equality.parse(text.substring(end)));
                }
            }
        }
        return null;
    }

    /** For text that names no pair of columns: throws if the syntax is at fault, and else leaves that to binding. */
    private Criterion likeliest(String text) {
        String columns = withoutWords(text);
        int colon = columns.lastIndexOf(':');
        if (colon >= 0 && recognise(columns.substring(0, colon)) != null) {
            String word = columns.substring(colon + 1);
            throw Failures.badOption("In the key " + Phrases.quote(text) + ", " + Phrases.quote(word)
                    + " is no comparison or modifier. " + Suggestions.offer(word, Equality.WORDS, "Those are"));
        }
        if (isLeftColumn.test(columns) || isRightColumn.test(columns)) {
            return Criterion.of(columns);
        }
        if (columns.contains("<") || columns.contains(">") || columns.contains("!=")) {
            throw Failures.badOption("The key " + Phrases.quote(text) + " is an inequality. Only = is supported.");
        }
        int equals = columns.indexOf('=');
        return equals < 0
                ? Criterion.of(columns)
                : Criterion.of(columns.substring(0, equals), columns.substring(equals + 1));
    }

    /** Where the last {@code :word} before {@code end} starts, or -1 if the text does not end in one. */
    private static int lastWordStart(String text, int end) {
        int colon = text.lastIndexOf(':', end - 1);
        return colon >= 0
                        && Equality.WORDS.contains(
                                text.substring(colon + 1, end).toLowerCase(Locale.ROOT))
                ? colon
                : -1;
    }

    private static String withoutWords(String text) {
        int start = lastWordStart(text, text.length());
        return start < 0 ? text : withoutWords(text.substring(0, start));
    }
}
