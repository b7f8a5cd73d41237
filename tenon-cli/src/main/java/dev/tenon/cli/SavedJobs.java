package dev.tenon.cli;

import dev.tenon.jobs.Job;
import dev.tenon.jobs.JobPaths;
import dev.tenon.jobs.Parameters;
import dev.tenon.spec.CombineSpec;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Turns a command into a job of one step. */
final class SavedJobs {
    private SavedJobs() {}

    static Job of(Arguments arguments, List<String> inputs, String jobFile) {
        UnaryOperator<String> fromJob = path -> JobPaths.relativeTo(JobPaths.folderOf(jobFile), path);
        Job.StepBuilder step = new Job.StepBuilder(arguments.command(), arguments.command());
        inputs.forEach(
                input -> step.input(List.of(Job.Source.file(Parameters.escape(JobPaths.mapLocation(input, fromJob))))));
        arguments.given().forEach((option, values) -> {
            if (option.kind() == Option.Kind.FLAG) {
                step.set(option.key(), "true");
            } else if (option.kind() != Option.Kind.COMMAND_ONLY) {
                values.forEach(value -> step.set(
                        option.key(),
                        option.kind() == Option.Kind.SOURCE
                                ? value
                                : Parameters.escape(withPaths(option, value, fromJob))));
            }
        });
        boolean importsFiles = arguments.given().entrySet().stream()
                .anyMatch(given -> given.getKey().kind() == Option.Kind.SOURCE
                        && given.getValue().get(0).contains("import"));
        if (importsFiles && !step.has("import-dir")) {
            step.set("import-dir", Parameters.escape(fromJob.apply(".")));
        }
        return new Job(Map.of(), List.of(step.build()));
    }

    /** An option's value, with each path in it changed. */
    static String withPaths(Option option, String value, UnaryOperator<String> change) {
        if (option.kind() == Option.Kind.SCHEMA && CombineSpec.isFile(value)) {
            int start = value.matches("(?s)\\w+=.*") ? value.indexOf('=') + 1 : 0;
            return value.substring(0, start) + JobPaths.mapLocation(value.substring(start), change);
        }
        return option.kind() == Option.Kind.PATH || option.kind() == Option.Kind.PORT
                ? JobPaths.mapLocation(value, change)
                : value;
    }
}
