package dev.tenon.cli;

import static java.util.Objects.requireNonNull;

import dev.tenon.Input;
import dev.tenon.Join;
import dev.tenon.Output;
import dev.tenon.Tenon;
import dev.tenon.result.JoinSummary;
import dev.tenon.spec.JoinSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code tenon join}. */
final class JoinCommand {
    private static final String DESCRIPTION =
            "Joins two tables. Rows come in left order, and values pass through unchanged. An input is a CSV or TSV"
                    + " file (also .gz or .zst), a folder or glob of like files, or - for standard input. Inputs and"
                    + " outputs take options, as in 'a.csv?encoding=windows-1252&skip=2'.";

    private static final String EXAMPLES = """
            Examples:
              tenon join orders.csv customers.csv --on customer_id -o joined.csv
              tenon join counties.csv jobs.tsv --on fips=id:auto --mode left
              tenon join gdp.csv population.csv --on country,year --expect 1:1
              tenon join leads.csv clients.csv --on email:trim:nocase --on phone --any
              tenon join 'sales/*.csv.gz' products.csv --on sku --out-dir result

            Exit status: 0 done, 2 error.""";

    private final Terminal terminal;
    private final List<Consumer<Join>> furtherOutputs = new ArrayList<>();
    private @Nullable String out;
    private @Nullable String format;
    private @Nullable Path folder;

    JoinCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    void run(List<String> words) {
        Arguments arguments = new Arguments("join", DESCRIPTION, EXAMPLES, "LEFT", "RIGHT");
        JoinSpec.Builder spec = JoinSpec.builder();
        JoinOptions.declare(arguments, spec);
        declareOutputs(arguments);
        CommonOptions common = new CommonOptions(arguments, terminal);
        List<String> inputs = arguments.parse(words, terminal);
        if (inputs == null) {
            return;
        }
        Join join = Tenon.join(Input.of(inputs.get(0)), Input.of(inputs.get(1)), spec.build());
        furtherOutputs.forEach(output -> output.accept(join));
        String main = out != null ? out : folder == null ? "-" : null;
        join.using(common.resources("-".equals(main)));
        JoinSummary summary = folder == null
                ? join.writeTo(mainOutput(requireNonNull(main)))
                : join.writeAllTo(folder, format, main == null ? null : mainOutput(main));
        terminal.summarise(JoinView.of(summary, inputs, main != null ? main : String.valueOf(folder)));
    }

    private Output mainOutput(String location) {
        return format == null ? Output.of(location) : Output.of(location).with("format", format);
    }

    private void declareOutputs(Arguments arguments) {
        arguments.value(
                "-o --out",
                "FILE",
                "The main output, in the format of its extension. Default: standard output.",
                file -> out = file);
        arguments.value("--to", "FORMAT", "The main output's format, such as tsv or csv.gz.", name -> format = name);
        arguments.value(
                "--unmatched-left",
                "FILE",
                "Left rows that are in no pair, as they came.",
                file -> furtherOutputs.add(join -> join.unmatchedLeft(Output.of(file))));
        arguments.value(
                "--unmatched-right",
                "FILE",
                "Right rows that are in no pair, as they came.",
                file -> furtherOutputs.add(join -> join.unmatchedRight(Output.of(file))));
        arguments.value(
                "--rejected",
                "FILE",
                "Rows whose key is rejected. Without it, the first stops the run.",
                file -> furtherOutputs.add(join -> join.rejected(Output.of(file))));
        arguments.value("--out-dir", "DIR", "Write all four outputs into a folder.", name -> folder = Path.of(name));
        arguments.value(
                "--summary",
                "FILE",
                "The counts, warnings and hints as JSON.",
                file -> furtherOutputs.add(join -> join.summaryTo(file)));
    }
}
