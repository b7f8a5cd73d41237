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
    private @Nullable Workflow workflow;

    /** Returns the exit status. */
    int run(Command command, List<String> words) {
        command.arguments.declare(
                "--save-job",
                Option.Kind.COMMAND_ONLY,
                "FILE",
                "Also write this command as a job, for 'tenon run'.",
                file -> jobFile = file);
        List<String> inputs = command.arguments.parse(words, command.terminal);
        if (inputs == null) {
            return 0;
        }
        Command.Prepared prepared = command.prepare();
        List<Input> opened = new ArrayList<>();
        for (String input : inputs) {
            opened.add(Input.of(input));
        }
        if (jobFile == null) {
            return prepared.run(opened, inputs);
        }
        try (Workflow together = new Workflow(Resources.defaults())) {
            inputs.forEach(input -> together.protect(Path.of(input.replaceFirst("\\?.*", ""))));
            together.write(jobFile, JobFile.text(SavedJobs.of(command.arguments, inputs, jobFile), List.of()));
            if (command instanceof StreamCommand) {
                // It may never end.
                together.commit();
                return prepared.run(opened, inputs);
            }
            workflow = together;
            int status = prepared.run(opened, inputs);
            together.commit();
            return status;
        }
    }

    @Override
    public Resources resources() {
        return workflow == null ? Resources.defaults() : workflow.resources();
    }
}
