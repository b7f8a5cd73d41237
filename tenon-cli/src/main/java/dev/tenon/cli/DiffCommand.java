package dev.tenon.cli;

import static java.util.Objects.requireNonNull;

import dev.tenon.Diff;
import dev.tenon.Input;
import dev.tenon.Output;
import dev.tenon.Tenon;
import dev.tenon.result.DiffSummary;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import dev.tenon.spec.DiffSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** {@code tenon diff}. */
final class DiffCommand {
    private static final int DIFFERENT = 1;
    private static final String DESCRIPTION =
            "Finds the rows that were added, updated or deleted, geometry included. " + OutputOptions.FILES;
    private static final String EXAMPLES = """
            Examples:
              tenon diff monday.csv tuesday.csv --key id
              tenon diff old.parquet new.csv --key id --values auto --changes cells.csv -o changed.csv
              tenon diff v1.shp v2.gpkg --key name --vertex-tolerance 1e-6
              tenon diff v1.geojson v2.geojson --ignore '*' --out-dir result

            Exit status: 0 no differences, 1 differences, 2 error.""";

    private final Terminal terminal;
    private final List<Consumer<Diff>> furtherOutputs = new ArrayList<>();

    DiffCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    int run(List<String> words) {
        Arguments arguments = new Arguments("diff", DESCRIPTION, EXAMPLES, "OLD", "NEW");
        DiffSpec.Builder spec = DiffSpec.builder();
        DiffOptions.declare(arguments, spec);
        OutputOptions outputs = new OutputOptions(arguments, "all six outputs");
        output(arguments, "--unchanged", "The old copies of the unchanged rows.", Diff::unchanged);
        output(arguments, "--added", "The added rows.", Diff::added);
        output(arguments, "--deleted", "The deleted rows.", Diff::deleted);
        output(arguments, "--updated", "The new copies of the updated rows.", Diff::updated);
        output(arguments, "--changes", "A row for each changed cell of the updated rows.", Diff::changes);
        CommonOptions common = new CommonOptions(arguments, terminal);
        List<String> inputs = arguments.parse(words, terminal);
        if (inputs == null) {
            return 0;
        }
        Diff diff = Tenon.diff(Input.of(inputs.get(0)), Input.of(inputs.get(1)), spec.build());
        furtherOutputs.forEach(output -> output.accept(diff));
        if (outputs.summary != null) {
            diff.summaryTo(outputs.summary);
        }
        diff.using(common.resources(outputs.isStandardOutput()));
        DiffSummary summary;
        try {
            summary = run(diff, outputs);
        } catch (TenonException e) {
            if (e.code() == ErrorCode.OUTPUT_CLOSED) {
                // The reader has left, as head does, having seen what differs.
                return DIFFERENT;
            }
            throw e;
        }
        terminal.summarise(Views.of(summary, inputs));
        return summary.hasDifferences() ? DIFFERENT : 0;
    }

    private DiffSummary run(Diff diff, OutputOptions outputs) {
        if (outputs.folder != null) {
            return diff.writeAllTo(outputs.folder, outputs.format, outputs.main());
        } else if (outputs.isUnnamed() && Terminal.showsStandardOutput()) {
            ChangeView view = new ChangeView(
                    terminal,
                    System.getenv().getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(System.getenv("TERM")));
            DiffSummary summary = diff.forEach(view);
            view.finish();
            return summary;
        }
        return diff.writeTo(requireNonNull(outputs.main()));
    }

    private void output(Arguments arguments, String name, String help, BiConsumer<Diff, Output> port) {
        arguments.value(name, "FILE", help, file -> furtherOutputs.add(diff -> port.accept(diff, Output.of(file))));
    }
}
