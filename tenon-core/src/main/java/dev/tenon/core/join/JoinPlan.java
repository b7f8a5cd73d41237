package dev.tenon.core.join;

import dev.tenon.core.key.CriteriaParser;
import dev.tenon.core.key.KeyPair;
import dev.tenon.core.key.KeyPart;
import dev.tenon.core.key.Side;
import dev.tenon.core.table.Schema;
import dev.tenon.spec.BlankKeys;
import dev.tenon.spec.Condition;
import dev.tenon.spec.Criterion;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Keep;
import dev.tenon.spec.Selection;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A specification bound to the columns of two inputs. Every error in the options is found by the time it exists. */
public final class JoinPlan {
    private final JoinSpec spec;
    private final Schema left;
    private final Schema right;
    private final List<List<KeyPair>> keys = new ArrayList<>();
    private final JoinLayout layout;

    public JoinPlan(JoinSpec spec, Schema left, Schema right) {
        this.spec = spec;
        this.left = left;
        this.right = right;
        List<KeyPair> criteria = bind(spec.on(), false);
        List<KeyPair> groups = bind(groupConditions(spec), true);
        if (spec.any()) {
            for (KeyPair criterion : criteria) {
                keys.add(concat(List.of(criterion), groups));
            }
        } else {
            keys.add(concat(criteria, groups));
        }
        layout = new LayoutBuilder(spec, left, right, concat(criteria, groups)).build();
    }

    /** The names that the job may use for one side's columns, before those are known. */
    public static Set<String> possibleNames(JoinSpec spec, Side side) {
        Set<String> names = new LinkedHashSet<>();
        for (Condition condition : concat(spec.on(), groupConditions(spec))) {
            names.addAll(CriteriaParser.possibleNames(condition, side));
        }
        Selection selection = side.pick(spec.leftColumns(), spec.rightColumns());
        names.addAll(selection.possibleNames());
        return names;
    }

    private static List<Condition> groupConditions(JoinSpec spec) {
        List<Condition> conditions = new ArrayList<>();
        for (String column : spec.groupBy()) {
            conditions.add(new Condition.Written(column));
        }
        return conditions;
    }

    private List<KeyPair> bind(List<Condition> conditions, boolean group) {
        List<KeyPair> pairs = new ArrayList<>();
        for (Criterion criterion : new CriteriaParser(left, right).parse(conditions)) {
            pairs.add(KeyPair.bind(criterion, left, right, group));
        }
        return pairs;
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    public JoinSpec spec() {
        return spec;
    }

    public Schema schema(Side side) {
        return side.pick(left, right);
    }

    /** Two rows match if any of these keys is equal. There is one, except under {@code --any}. */
    public List<List<KeyPair>> keys() {
        return keys;
    }

    List<KeyPart> keyParts(int key, Side side) {
        List<KeyPart> parts = new ArrayList<>();
        for (KeyPair pair : keys.get(key)) {
            parts.add(pair.part(
                    side, schema(side), schema(side.other()), pair.group() ? BlankKeys.MATCH : spec.blankKeys()));
        }
        return parts;
    }

    JoinLayout layout() {
        return layout;
    }

    public Schema outputSchema() {
        return layout.schema();
    }

    public Schema rejectedSchema() {
        return RejectedRows.schema(left, right);
    }

    /** Whether it is enough to know that a left row has matches, and how many, without going through them. */
    boolean countsMatchesOnly() {
        return !spec.mode().carriesRightColumns() && spec.keep() == Keep.ALL && keys.size() == 1;
    }
}
