package dev.tenon.core.key;

import dev.tenon.core.table.Field;
import dev.tenon.core.table.Schema;
import dev.tenon.core.text.Phrases;
import dev.tenon.spec.Criterion;
import java.util.List;
import java.util.StringJoiner;

/**
 * A criterion bound to its two columns.
 *
 * @param criterion with the columns' real names
 * @param oneName whether the columns have one name, or were asked for by one
 * @param group whether it comes from {@code --group-by}
 */
public record KeyPair(
        Criterion criterion, int leftColumn, int rightColumn, KeyRule rule, boolean oneName, boolean group) {
    public static KeyPair bind(Criterion asked, Schema left, Schema right, boolean group) {
        int leftColumn = left.require(asked.left());
        int rightColumn = right.require(asked.right());
        Field leftField = left.field(leftColumn);
        Field rightField = right.field(rightColumn);
        return new KeyPair(
                new Criterion(
                        leftField.name(), rightField.name(), asked.comparison(), asked.trim(), asked.ignoreCase()),
                leftColumn,
                rightColumn,
                KeyRule.of(asked, leftField.type(), rightField.type()),
                asked.left().equals(asked.right()) || leftField.name().equals(rightField.name()),
                group);
    }

    public int column(Side side) {
        return side.pick(leftColumn, rightColumn);
    }

    /** A key for a message, such as {@code country = "NO", year = "2020"}. */
    public static String describe(List<KeyPair> key, Side side, List<String> parts) {
        StringJoiner text = new StringJoiner(", ");
        for (int part = 0; part < key.size(); part++) {
            Criterion criterion = key.get(part).criterion();
            String column = side.pick(criterion.left(), criterion.right());
            text.add(Phrases.printable(column) + " = " + Phrases.quote(parts.get(part)));
        }
        return text.toString();
    }

    /** The option that asks for this pair under another comparison. */
    public String option(Criterion changed) {
        return (group ? "--group-by " : "--on ") + Phrases.argument(changed.toString());
    }
}
