package dev.tenon.cli;

import static java.util.Objects.requireNonNull;

import dev.tenon.Input;
import dev.tenon.Output;
import dev.tenon.StreamJoin;
import dev.tenon.Tenon;
import dev.tenon.core.text.Phrases;
import dev.tenon.result.StreamSummary;
import dev.tenon.spec.Durations;
import dev.tenon.spec.JoinMode;
import dev.tenon.spec.StreamSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code tenon stream}. */
final class StreamCommand {
    private static final String DESCRIPTION =
            "Joins two event streams within a window, or a stream with context. An input or output is a file, a pipe,"
                    + " kafka://HOST:PORT/TOPIC or mqtt://HOST:PORT/TOPIC (mqtts:// for TLS). 'FILE?follow' waits for more."
                    + " A topic takes ?config=FILE for client settings, and ?from=earliest or latest.";
    private static final String EXAMPLES = """
            Examples:
              tenon stream pressure.jsonl flow.jsonl --on pump --time at --window 30s --mode full
              tenon stream 'readings.jsonl?follow' 'limits.csv?follow' --context right --on pump --on 'bar>limit'
              tenon stream kafka://broker:9092/orders kafka://broker:9092/payments --on order --window 15m \\
                  --mode left --state state -o kafka://broker:9092/paid --errors errors.jsonl

            Exit status: 0 done or stopped, 2 error, or bad events with no --errors.""";

    private final Terminal terminal;
    private final List<Consumer<StreamJoin>> settings = new ArrayList<>();

    private @Nullable String errors;
    private volatile boolean wasStopped;

    StreamCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    int run(List<String> words) {
        Arguments arguments = new Arguments("stream", DESCRIPTION, EXAMPLES, "LEFT", "RIGHT");
        StreamSpec.Builder spec = StreamSpec.builder();
        declareMatching(arguments, spec);
        OutputOptions outputs = new OutputOptions(arguments, "the joined rows and the errors");
        arguments.value(
                "--errors",
                "FILE",
                "Takes late, malformed and failed events. Default: standard error.",
                file -> errors = file);
        arguments.value(
                "--state",
                "DIR",
                "Keep checkpoints there, and go on from them.",
                name -> settings.add(join -> join.state(Path.of(name))));
        CommonOptions common = new CommonOptions(arguments, terminal);
        List<String> inputs = arguments.parse(words, terminal);
        if (inputs == null) {
            return 0;
        }
        StreamJoin join = Tenon.stream(Input.of(inputs.get(0)), Input.of(inputs.get(1)), spec.build())
                .using(common.withoutProgress());
        settings.forEach(setting -> setting.accept(join));
        if (errors != null) {
            join.errors(Output.of(errors));
        }
        if (outputs.summary != null) {
            join.summaryTo(outputs.summary);
        }
        terminal.onSignal(() -> {
            wasStopped = true;
            join.stop();
        });
        boolean keepsErrors = errors != null || outputs.folder != null;
        StreamSummary summary;
        try (StatusLine status =
                new StatusLine(terminal, terminal.showsProgress(outputs.isStandardOutput()), !keepsErrors)) {
            join.listener(status);
            summary = outputs.folder == null
                    ? join.writeTo(requireNonNull(outputs.main()))
                    : join.writeAllTo(outputs.folder, outputs.format, outputs.main());
        }
        terminal.summarise(Views.of(summary, inputs, outputs.name()));
        if (summary.errors() == 0 || keepsErrors || wasStopped) {
            return 0;
        }
        terminal.report("error: " + Phrases.count(summary.errors(), "event")
                + " took no part in the join. To keep such events: --errors FILE\n");
        return Main.FAILED;
    }

    private static void declareMatching(Arguments arguments, StreamSpec.Builder spec) {
        spec.join(join -> JoinOptions.declareCriteria(arguments, join));
        arguments.choice(
                "--mode",
                "MODE",
                new JoinMode[] {JoinMode.INNER, JoinMode.LEFT, JoinMode.RIGHT, JoinMode.FULL},
                "Default: inner.",
                spec::mode);
        arguments.value(
                "--grace",
                "LENGTH",
                "How long to wait for events that are out of order. Default: the window.",
                length -> spec.grace(Durations.parse(length)));
        arguments.value(
                "--idle",
                "LENGTH",
                "Stop waiting for an input that has been silent this long.",
                length -> spec.idle(Durations.parse(length)));
        arguments.flag("--at-most-one", "An event is in at most one pair.", spec::atMostOne);
        arguments.choice(
                "--context",
                "SIDE",
                new StreamSpec.Context[] {StreamSpec.Context.LEFT, StreamSpec.Context.RIGHT},
                "Keep that side in memory, and match the other's events at once.",
                spec::context);
        arguments.repeatable(
                "--context-key",
                "COLUMN",
                "A context record replaces the one with the same value here.",
                spec::contextKey);
        spec.join(join -> JoinOptions.declareColumns(arguments, join, "prefix-all"));
    }
}
