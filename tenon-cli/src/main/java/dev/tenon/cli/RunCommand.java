package dev.tenon.cli;

import dev.tenon.Resources;
import dev.tenon.Workflow;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.jobs.Job;
import dev.tenon.jobs.JobFile;
import dev.tenon.jobs.Parameters;
import dev.tenon.jobs.fme.MappingFile;
import dev.tenon.jobs.fme.MappingRun;
import dev.tenon.result.JoinSummary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code tenon run}. */
final class RunCommand {
    private static final String DESCRIPTION =
            "Runs a job in YAML, or the FeatureJoinerFactory statements of an FME mapping file (.fme).";
    private static final String EXAMPLES = """
            Examples:
              tenon run nightly.yaml --param DAY=2024-03-01
              tenon run nightly.yaml --check
              tenon run sites.fme --input sites=sites.shp --input readings=readings.csv --output done=done.gpkg

            Exit status: 0 done, 1 a diff found differences, 2 error.""";

    final Arguments arguments = new Arguments("run", DESCRIPTION, EXAMPLES, "JOB");
    private final Terminal terminal;
    private final CommonOptions common;
    private final Map<String, String> params = new LinkedHashMap<>();
    private final List<String> inputs = new ArrayList<>();
    private final List<String> outputs = new ArrayList<>();
    private final Master master = new Master();
    private boolean isTrial;

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
        arguments.pairs(
                "--param", "NAME=VALUE", "A parameter of the job, or a macro of the mapping file.", params::put);
        arguments.flag(
                "--check",
                "Check the job and its inputs' columns, but read no rows and write nothing.",
                () -> isTrial = true);
        arguments.repeatable("--input", "TYPE=FILE", "For a mapping file: the features of a type.", inputs::add);
        arguments.repeatable("--output", "TYPE=FILE", "For a mapping file: where those of a type go.", outputs::add);
        arguments.flag("--schema", "Alone: print the JSON Schema of jobs.", () -> {
            throw Failures.badOption("--schema takes no job and no other option.");
        });
        common = new CommonOptions(arguments, terminal, Wiring.FILES);
        arguments.declare(Reports.OPTION, Option.Kind.PATH, "FILE", Reports.HELP, file -> {});
        master.declare(arguments);
    }

    int run(List<String> words) {
        if (words.equals(List.of("--schema"))) {
            terminal.print(JobSchema.text(terminal));
            return 0;
        }
        List<String> files = arguments.parse(words, terminal);
        if (files == null) {
            return 0;
        }
        String file = files.get(0);
        if (file.matches("(?is).*\\.(fmw|fmx|s?grf)")) {
            throw Failures.badOption("Make a job of it first: tenon import " + Phrases.argument(file) + " -o job.yaml");
        }
        if (master.isGiven() && !isTrial) {
            master.check(file);
            if (!master.isAtHand()) {
                return master.submit("run", words);
            }
        }
        Resources given = isTrial ? common.withoutProgress() : master.applyTo(common.withoutProgress());
        try (Workflow last = new Workflow(given)) {
            last.protect(Path.of(file));
            Resources resources = Reports.open(arguments, files, last, given);
            int status;
            try (Workflow workflow = new Workflow(resources)) {
                workflow.protect(Path.of(file));
                status = file.toLowerCase(Locale.ROOT).endsWith(".fme")
                        ? runMapping(file, workflow)
                        : runJob(file, workflow, last, resources);
            }
            if (isTrial) {
                terminal.summarise(Phrases.printable(file) + " is valid.\n");
            } else {
                last.commit();
            }
            return status;
        }
    }

    private int runJob(String file, Workflow workflow, Workflow last, Resources resources) {
        if (!inputs.isEmpty() || !outputs.isEmpty()) {
            throw Failures.badOption("--input and --output are for FME mapping files. A job takes --param.");
        }
        Job job = JobFile.read(file);
        return new JobRun(terminal, workflow, last, resources, file, Parameters.of(job, params, file), isTrial)
                .run(job);
    }

    private int runMapping(String file, Workflow workflow) {
        terminal.beginStep(null, isTrial);
        new MappingRun(MappingFile.read(file, params), workflow, isTrial, new MappingRun.Listener() {
                    @Override
                    public void joined(String factory, List<String> inputNames, JoinSummary summary) {
                        terminal.summarise(Views.of(summary, inputNames, factory));
                    }

                    @Override
                    public void say(String label, String sentence) {
                        terminal.summarise(Views.sentences(label, List.of(sentence)));
                    }
                })
                .run(inputs, outputs);
        terminal.beginStep(null, false);
        if (!isTrial) {
            workflow.commit();
        }
        return 0;
    }
}
