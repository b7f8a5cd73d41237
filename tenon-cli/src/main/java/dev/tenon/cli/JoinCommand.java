package dev.tenon.cli;

import static java.util.Objects.requireNonNull;

import dev.tenon.Input;
import dev.tenon.Join;
import dev.tenon.Output;
import dev.tenon.Tenon;
import dev.tenon.result.JoinSummary;
import dev.tenon.spec.JoinSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** {@code tenon join}. */
final class JoinCommand {
    private static final String DESCRIPTION =
            "Joins two tables. Rows come in left order, and values pass through unchanged. " + OutputOptions.FILES;

    private static final String EXAMPLES = """
            Examples:
              tenon join orders.csv customers.csv --on customer_id -o joined.csv
              tenon join counties.csv jobs.tsv --on fips=id:auto --mode left
              tenon join parcels.shp 'owners.xlsx?sheet=2024' --on parcel_id -o parcels.gpkg
              tenon join gdp.csv population.csv --on country,year --expect 1:1
              tenon join leads.csv clients.csv --on email:trim:nocase --on phone --any
              tenon join parcels.csv tariffs.csv --on 'kg>=from' --on 'kg<to'
              tenon join trades.csv quotes.csv --on symbol --time at --keep previous --window 5s
              tenon join 'sales/*.csv.gz' products.csv --on sku --out-dir result

            Exit status: 0 done, 2 error.""";

    private final Terminal terminal;
    private final List<Consumer<Join>> furtherOutputs = new ArrayList<>();

    JoinCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    void run(List<String> words) {
        Arguments arguments = new Arguments("join", DESCRIPTION, EXAMPLES, "LEFT", "RIGHT");
        JoinSpec.Builder spec = JoinSpec.builder();
        JoinOptions.declare(arguments, spec);
        OutputOptions outputs = new OutputOptions(arguments, "all four outputs");
        declareOutputs(arguments);
        CommonOptions common = new CommonOptions(arguments, terminal);
        List<String> inputs = arguments.parse(words, terminal);
        if (inputs == null) {
            return;
        }
        Join join = Tenon.join(Input.of(inputs.get(0)), Input.of(inputs.get(1)), spec.build());
        furtherOutputs.forEach(output -> output.accept(join));
        if (outputs.summary != null) {
            join.summaryTo(outputs.summary);
        }
        join.using(common.resources(outputs.isStandardOutput()));
        Output main = outputs.main();
        JoinSummary summary = outputs.folder == null
                ? join.writeTo(requireNonNull(main))
                : join.writeAllTo(outputs.folder, outputs.format, main);
        terminal.summarise(Views.of(summary, inputs, outputs.name()));
    }

    private void declareOutputs(Arguments arguments) {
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
    }
}
