package dev.tenon.cli;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.core.text.Suggestions;
import java.io.File;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * One command's options. Each is declared once, with its help and what it does. They are built through picocli's model
 * because its annotations would take longer to read than a small join takes to run.
 */
final class Arguments {
    private final String command;
    private final List<String> inputLabels;
    private final CommandSpec spec = CommandSpec.create();
    private final IdentityHashMap<OptionSpec, Consumer<String>> actions = new IdentityHashMap<>();

    Arguments(String command, String description, String examples, String... inputLabels) {
        this.command = command;
        this.inputLabels = List.of(inputLabels);
        spec.name("tenon " + command);
        spec.usageMessage()
                .customSynopsis("tenon " + command + " " + String.join(" ", inputLabels) + " [OPTIONS]")
                .description("", description, "")
                .footer("", examples)
                .sortOptions(false)
                .width(100)
                .longOptionsMaxWidth(26);
        // An input may be "-?format=tsv", and a file's name may start with "@".
        spec.parser()
                .expandAtFiles(false)
                .unmatchedOptionsArePositionalParams(true)
                .separator("=");
        spec.addPositional(PositionalParamSpec.builder()
                .type(String[].class)
                .arity("0..*")
                .hidden(true)
                .build());
    }

    void flag(String names, String help, Runnable action) {
        add(builder(names, help).arity("0").type(boolean.class), ignored -> action.run());
    }

    void value(String names, String label, String help, Consumer<String> action) {
        add(builder(names, help).paramLabel(label).type(String.class), action);
    }

    void repeatable(String names, String label, String help, Consumer<String> action) {
        add(builder(names, help).paramLabel(label).type(String[].class).arity("1"), action);
    }

    <E extends Enum<E>> void choice(String name, String label, E[] constants, String help, Consumer<E> action) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E constant : constants) {
            choices.put(Phrases.keyword(constant), constant);
        }
        choice(name, label, choices, help, action);
    }

    <T> void choice(String name, String label, Map<String, T> choices, String help, Consumer<T> action) {
        value(name, label, String.join(", ", choices.keySet()) + ". " + help, word -> {
            T chosen = choices.get(word.toLowerCase(Locale.ROOT));
            if (chosen == null) {
                throw Failures.badOption(name + " takes one of " + String.join(", ", choices.keySet()) + ", not "
                        + Phrases.quote(word) + ".");
            }
            action.accept(chosen);
        });
    }

    void count(String names, String help, IntConsumer action) {
        value(names, "N", help, text -> {
            if (!text.matches("\\d{1,9}")) {
                throw Failures.badOption(names + " takes a whole number, not " + Phrases.quote(text) + ".");
            }
            action.accept(Integer.parseInt(text));
        });
    }

    private static OptionSpec.Builder builder(String names, String help) {
        return OptionSpec.builder(names.split(" ", -1)).description(help);
    }

    private void add(OptionSpec.Builder builder, Consumer<String> action) {
        OptionSpec option = builder.build();
        spec.addOption(option);
        actions.put(option, action);
    }

    /** Applies the options and returns the inputs, or prints the help and returns null. */
    @Nullable
    List<String> parse(List<String> arguments, Terminal terminal) {
        spec.addOption(builder("-h --help", "Print this help.").usageHelp(true).build());
        // Every value is taken as text, so picocli need not load its converters.
        System.setProperty("picocli.converters.excludes", "java.*");
        CommandLine line = new CommandLine(spec);
        CommandLine.ParseResult parsed;
        try {
            parsed = line.parseArgs(arguments.toArray(new String[0]));
        } catch (CommandLine.ParameterException e) {
            throw Failures.badOption(Phrases.printable(String.valueOf(e.getMessage())) + ". " + seeHelp());
        }
        if (parsed.isUsageHelpRequested()) {
            terminal.print(line.setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF));
            return null;
        }
        List<String> inputs = spec.positionalParameters().get(0).originalStringValues();
        checkInputs(inputs);
        for (OptionSpec option : spec.options()) {
            for (String value : option.originalStringValues()) {
                requireNonNull(actions.get(option)).accept(value);
            }
        }
        return inputs;
    }

    private void checkInputs(List<String> inputs) {
        for (String input : inputs) {
            if (input.startsWith("-") && !input.equals("-") && !input.startsWith("-?") && !new File(input).exists()) {
                List<String> names =
                        spec.options().stream().map(OptionSpec::longestName).toList();
                List<String> closest = Suggestions.closest(input.split("=", -1)[0], names);
                throw Failures.badOption("There is no option " + Phrases.quote(input) + ". "
                        + (closest.isEmpty() ? seeHelp() : "Did you mean " + Phrases.list(closest) + "?"));
            }
        }
        if (inputs.size() != inputLabels.size()) {
            throw Failures.badOption("tenon " + command + " takes " + String.join(" and ", inputLabels) + ", but got "
                    + (inputs.isEmpty() ? "no input" : Phrases.list(inputs)) + ". "
                    + (inputs.size() > inputLabels.size()
                            ? "To read several files as one, put their glob in quotes."
                            : seeHelp()));
        }
    }

    private String seeHelp() {
        return "See 'tenon " + command + " --help'.";
    }
}
