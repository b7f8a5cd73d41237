package dev.tenon.cli;

import static java.util.Objects.requireNonNull;

import dev.tenon.Combine;
import dev.tenon.Input;
import dev.tenon.Output;
import dev.tenon.Tenon;
import dev.tenon.result.CombineSummary;
import dev.tenon.spec.CombineSpec;
import java.util.List;

/** {@code tenon combine}, and {@code tenon convert}, which is the same with one input. */
final class CombineCommand {
    private static final String COMBINE =
            "Takes one record from each input at a time, and puts their columns side by side. ";
    private static final String COMBINE_EXAMPLES = """
            Examples:
              tenon combine points.geojson heights.csv -o points.gpkg
              tenon combine a.csv b.csv c.csv --allow-incomplete""";

    private static final String CONVERT =
            "Writes a table in another format. A value that the output cannot hold is an error. ";
    private static final String CONVERT_EXAMPLES = """
            Examples:
              tenon convert parcels.shp -o parcels.parquet
              tenon convert 'book.xlsx?sheet=Q3' --to jsonl
              tenon convert 'city.gpkg?layer=roads' -o 'roads.geojson?lossy=true'""";

    private final Terminal terminal;
    private boolean allowIncomplete;

    CombineCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    void combine(List<String> words) {
        Arguments arguments = new Arguments("combine", COMBINE + OutputOptions.FILES, COMBINE_EXAMPLES, "IN...");
        arguments.flag(
                "--allow-incomplete",
                "Go on when an input ends early, with nulls for its fields.",
                () -> allowIncomplete = true);
        run(arguments, words);
    }

    void convert(List<String> words) {
        run(new Arguments("convert", CONVERT + OutputOptions.FILES, CONVERT_EXAMPLES, "IN"), words);
    }

    private void run(Arguments arguments, List<String> words) {
        OutputOptions outputs = new OutputOptions(arguments, "the output");
        CommonOptions common = new CommonOptions(arguments, terminal);
        List<String> inputs = arguments.parse(words, terminal);
        if (inputs == null) {
            return;
        }
        Combine combine = Tenon.combine(inputs.stream().map(Input::of).toList(), new CombineSpec(allowIncomplete));
        if (outputs.summary != null) {
            combine.summaryTo(outputs.summary);
        }
        combine.using(common.resources(outputs.isStandardOutput()));
        Output main = outputs.main();
        CombineSummary summary = main != null
                ? combine.writeTo(main)
                : combine.writeAllTo(requireNonNull(outputs.folder), outputs.format);
        terminal.summarise(Views.of(summary, inputs, outputs.name()));
    }
}
