package dev.tenon.cli;

import dev.tenon.Input;
import dev.tenon.Resources;
import dev.tenon.Workflow;
import dev.tenon.jobs.JobFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One command, as the shell gives it. */
final class DirectRun implements Wiring {
    private @Nullable String jobFile;
    private final Master master = new Master();
    private Resources resources = Resources.defaults();

    /** The options that a job's step does not have. */
    void declare(Arguments arguments) {
        arguments.declare(
                "--save-job",
                Option.Kind.COMMAND_ONLY,
                "FILE",
                "Also write this command as a job, for 'tenon run'.",
                file -> jobFile = file);
        master.declare(arguments);
    }

    /** Returns the exit status. */
    int run(Command command, List<String> words) {
        declare(command.arguments);
        List<String> inputs = command.arguments.parse(words, command.terminal);
        if (inputs == null) {
            return 0;
        }
        Command.Prepared prepared = command.prepare();
        if (master.isGiven()) {
            master.check(command, inputs);
            if (!master.isAtHand()) {
                return master.submit(command.arguments.command(), words);
            }
        }
        resources = master.applyTo(resources);
        List<Input> opened = new ArrayList<>();
        for (String input : inputs) {
            opened.add(Input.of(input));
        }
        String reportFile = Reports.file(command.arguments);
        if (jobFile == null && reportFile == null) {
            return prepared.run(opened, inputs);
        }
        try (Workflow together = new Workflow(resources)) {
            inputs.forEach(input -> together.protect(Path.of(input.replaceFirst("\\?.*", ""))));
            if (command instanceof StreamCommand) {
                // It may never end, and writes its own outputs as it goes.
                together.outlastShutdown();
                try (Workflow now = new Workflow(resources)) {
                    inputs.forEach(input -> now.protect(Path.of(input.replaceFirst("\\?.*", ""))));
                    saveJob(now, command, inputs);
                    now.commit();
                }
            } else {
                saveJob(together, command, inputs);
                resources = together.resources();
            }
            resources = Reports.open(command.arguments, inputs, together, resources);
            int status = prepared.run(opened, inputs);
            together.commit();
            return status;
        }
    }

    private void saveJob(Workflow workflow, Command command, List<String> inputs) {
        if (jobFile != null) {
            workflow.write(jobFile, JobFile.text(SavedJobs.of(command.arguments, inputs, jobFile), List.of()));
        }
    }

    @Override
    public Resources resources() {
        return resources;
    }
}
