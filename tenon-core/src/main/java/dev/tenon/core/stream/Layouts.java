package dev.tenon.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.join.JoinPlan;
import dev.tenon.core.key.CriteriaParser;
import dev.tenon.core.key.Operands;
import dev.tenon.core.key.Side;
import dev.tenon.core.table.Schema;
import dev.tenon.core.text.Phrases;
import dev.tenon.spec.Criterion;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Selection;
import dev.tenon.spec.StreamSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stream's plan, which is made again whenever JSON events bring a new field. */
final class Layouts {
    private final JoinSpec spec;
    private final List<String> contextKey = new ArrayList<>();
    private final Origin left;
    private final Origin right;
    private final @Nullable EventFields leftFields;
    private final @Nullable EventFields rightFields;
    private final int[] tests;
    private final Operands leftOperands;
    private final Operands rightOperands;
    private JoinPlan plan;
    private boolean isFixed;

    Layouts(StreamSpec stream, Origin left, Origin right) {
        this.left = left;
        this.right = right;
        CriteriaParser parser = new CriteriaParser(left.schema(), right.schema(), CriteriaParser::isPlainName);
        List<Criterion> on = parser.parse(stream.join().on());
        List<Criterion> time = stream.join().time() == null
                ? List.of()
                : parser.parse(List.of(stream.join().time()));
        spec = stream.join()
                .with(
                        List.copyOf(on),
                        time.size() == 1 ? time.get(0) : stream.join().time(),
                        stream.join().leftColumns(),
                        stream.join().rightColumns());
        Side context = stream.context() == StreamSpec.Context.LEFT ? Side.LEFT : Side.RIGHT;
        Schema known = context.pick(left, right).schema();
        for (String entry : stream.contextKey()) {
            contextKey.addAll(known != null && known.find(entry) >= 0 ? List.of(entry) : List.of(entry.split(",", -1)));
        }
        List<Criterion> all = Stream.concat(on.stream(), time.stream()).toList();
        leftFields = fields(left, all.stream().map(Criterion::left), context == Side.LEFT, spec.leftColumns());
        rightFields = fields(right, all.stream().map(Criterion::right), context == Side.RIGHT, spec.rightColumns());
        plan = newPlan();
        contextKey.forEach(plan.schema(context)::requirePlace);
        tests = plan.criteria().testsOf(0);
        leftOperands = plan.criteria().newOperands();
        rightOperands = plan.criteria().newOperands();
    }

    private @Nullable EventFields fields(Origin origin, Stream<String> keys, boolean isContext, Selection selection) {
        return origin.schema() != null
                ? null
                : new EventFields(
                        origin,
                        Stream.concat(keys, isContext ? contextKey.stream() : Stream.empty())
                                .toList(),
                        selection);
    }

    private JoinPlan newPlan() {
        Schema leftSchema = leftFields == null ? requireNonNull(left.schema()) : leftFields.schema();
        Schema rightSchema = rightFields == null ? requireNonNull(right.schema()) : rightFields.schema();
        JoinSpec selected = spec.with(
                spec.on(),
                spec.time(),
                leftFields == null ? spec.leftColumns() : leftFields.selection(leftSchema),
                rightFields == null ? spec.rightColumns() : rightFields.selection(rightSchema));
        return new JoinPlan(selected, leftSchema, rightSchema, leftFields != null || rightFields != null);
    }

    /** Call once the fields have changed. */
    void replan() {
        plan = newPlan();
    }

    JoinPlan plan() {
        return plan;
    }

    /** Null if the side's columns were known from the start. */
    @Nullable
    EventFields fields(Side side) {
        return side == Side.LEFT ? leftFields : rightFields;
    }

    List<String> contextKey() {
        return contextKey;
    }

    /** From now on, no field gets a new column. */
    void fix() {
        isFixed = true;
    }

    boolean isFixed() {
        return isFixed;
    }

    /** For two events of opposite sides. */
    boolean testsHold(Event a, Event b) {
        return tests.length == 0
                || plan.criteria()
                        .hold(
                                tests,
                                a.side.pick(a, b).load(leftOperands),
                                a.side.pick(b, a).load(rightOperands));
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (Side side : Side.values()) {
            EventFields fields = fields(side);
            if (fields != null && !fields.neverSeen().isEmpty()) {
                warnings.add("No event of " + side.pick(left, right).name() + " has had the field "
                        + Phrases.list(fields.neverSeen()) + ". They have had "
                        + Phrases.list(
                                new TreeSet<>(fields.seen.keySet()).stream().toList()) + ".");
            }
        }
        return warnings;
    }
}
