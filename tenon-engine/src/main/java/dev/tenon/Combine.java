package dev.tenon;

import dev.tenon.core.combine.CombineOperator;
import dev.tenon.core.table.Sink;
import dev.tenon.core.table.Source;
import dev.tenon.core.text.Failures;
import dev.tenon.engine.Run;
import dev.tenon.engine.SummaryJson;
import dev.tenon.formats.ReadContext;
import dev.tenon.result.CombineSummary;
import dev.tenon.spec.CombineSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A combine or a conversion that is ready to run, by {@link #writeTo} or {@link #collect}. */
public final class Combine {
    private final List<Input> inputs;
    private final CombineSpec spec;
    private Resources resources = Resources.defaults();
    private @Nullable String summary;

    Combine(List<Input> inputs, CombineSpec spec) {
        if (inputs.isEmpty()) {
            throw Failures.badOption("A combine needs at least one input.");
        }
        this.inputs = List.copyOf(inputs);
        this.spec = spec;
    }

    /** Also writes the summary as JSON, to a file or to {@code -}, together with the output. */
    public Combine summaryTo(String file) {
        summary = file;
        return this;
    }

    public Combine using(Resources newResources) {
        resources = newResources;
        return this;
    }

    /** Runs it, and keeps its rows in memory. */
    public Table collect() {
        List<Table> rows = new ArrayList<>();
        writeTo(Output.toTable(rows::add));
        return rows.get(0);
    }

    /**
     * Runs it, and writes the output into a folder, as {@code combined}.
     *
     * @param format such as {@code parquet}, or null for that of the first input
     */
    public CombineSummary writeAllTo(Path folder, @Nullable String format) {
        return writeTo(Output.inFolder(folder, "combined", format));
    }

    /** Runs it. */
    public CombineSummary writeTo(Output output) {
        try (Run run = new Run(resources.settings())) {
            List<Source> sources = new ArrayList<>();
            for (Input input : inputs) {
                sources.add(input.definition().open(run, new ReadContext.Purpose(Set.of(), true)));
            }
            Sink sink = run.open(output.definition(), CombineOperator.schema(sources));
            run.openSummary(summary);
            List<Long> rows = CombineOperator.run(spec, sources, sink, run.execution());
            List<String> notes = new ArrayList<>();
            sources.forEach(source -> notes.addAll(source.notes()));
            notes.addAll(run.finishSinks());
            CombineSummary result = new CombineSummary(
                    rows,
                    Collections.max(rows),
                    sources.stream().mapToLong(Source::skippedRows).sum(),
                    notes);
            run.commit(SummaryJson.of(result));
            return result;
        }
    }
}
