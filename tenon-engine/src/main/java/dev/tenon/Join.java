package dev.tenon;

import dev.tenon.core.join.JoinOperator;
import dev.tenon.core.join.JoinPlan;
import dev.tenon.core.join.JoinSinks;
import dev.tenon.core.key.Side;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.core.table.Source;
import dev.tenon.engine.Run;
import dev.tenon.engine.SummaryJson;
import dev.tenon.formats.ReadContext;
import dev.tenon.result.JoinSummary;
import dev.tenon.spec.JoinSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A join that is ready to run. Name any further outputs, then call {@link #writeTo} or {@link #collect}. */
public final class Join {
    private final Input left;
    private final Input right;
    private final JoinSpec spec;
    private Resources resources = Resources.defaults();
    private @Nullable Output unmatchedLeft;
    private @Nullable Output unmatchedRight;
    private @Nullable Output rejected;
    private @Nullable String summary;

    Join(Input left, Input right, JoinSpec spec) {
        this.left = left;
        this.right = right;
        this.spec = spec;
    }

    /** Takes the left rows that are in no pair, as they came, in every mode. */
    public Join unmatchedLeft(Output output) {
        unmatchedLeft = output;
        return this;
    }

    /** Takes the right rows that are in no pair, as they came, in every mode. */
    public Join unmatchedRight(Output output) {
        unmatchedRight = output;
        return this;
    }

    /** Takes the rows whose keys are rejected. Without it, the first such row stops the run. */
    public Join rejected(Output output) {
        rejected = output;
        return this;
    }

    /** Also writes the summary as JSON, to a file or to {@code -}, together with the other outputs. */
    public Join summaryTo(String file) {
        summary = file;
        return this;
    }

    public Join using(Resources newResources) {
        resources = newResources;
        return this;
    }

    /** Runs the join, and keeps its rows in memory. */
    public JoinResult collect() {
        List<Table> rows = new ArrayList<>();
        JoinSummary result = writeTo(Output.toTable(rows::add));
        return new JoinResult(rows.get(0), result);
    }

    /** Runs the join. */
    public JoinSummary writeTo(Output output) {
        try (Run run = new Run(resources.settings())) {
            return join(run, output, port -> null);
        }
    }

    /**
     * Runs the join, and writes each output that has no other place into a folder: {@code joined}, {@code
     * unmatched-left}, {@code unmatched-right} and {@code rejected}.
     *
     * @param format such as {@code tsv} or {@code csv.gz}, or null for that of the left input
     * @param joined the main output, or null to have it in the folder too
     */
    public JoinSummary writeAllTo(Path folder, @Nullable String format, @Nullable Output joined) {
        try (Run run = new Run(resources.settings())) {
            run.outputs().createFolder(folder);
            Function<String, Output> port = name -> Output.inFolder(folder, name, format);
            return join(run, joined != null ? joined : port.apply("joined"), port);
        }
    }

    /** @param otherwise gives the output, if any, for a port that was not named */
    private JoinSummary join(Run run, Output joined, Function<String, ? extends @Nullable Output> otherwise) {
        Source leftSource = left.definition().open(run, purpose(Side.LEFT));
        Source rightSource = right.definition().open(run, purpose(Side.RIGHT));
        JoinPlan plan = new JoinPlan(spec, leftSource.schema(), rightSource.schema());
        JoinSinks sinks = new JoinSinks(
                run.open(joined.definition(), plan.outputSchema()),
                open(
                        run,
                        unmatchedLeft != null ? unmatchedLeft : otherwise.apply("unmatched-left"),
                        leftSource::schema),
                open(
                        run,
                        unmatchedRight != null ? unmatchedRight : otherwise.apply("unmatched-right"),
                        rightSource::schema),
                open(run, rejected != null ? rejected : otherwise.apply("rejected"), plan::rejectedSchema));
        run.openSummary(summary);
        JoinSummary result = JoinOperator.run(plan, leftSource, rightSource, sinks, run.execution())
                .withNotes(run.finishSinks());
        run.commit(SummaryJson.of(result));
        return result;
    }

    private ReadContext.Purpose purpose(Side side) {
        return new ReadContext.Purpose(JoinPlan.possibleNames(spec, side), false);
    }

    private static @Nullable Sink open(Run run, @Nullable Output output, Supplier<Schema> schema) {
        return output == null ? null : run.open(output.definition(), schema.get());
    }
}
