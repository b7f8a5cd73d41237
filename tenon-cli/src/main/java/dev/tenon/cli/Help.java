package dev.tenon.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Lays out a command's {@code --help}. */
final class Help {
    private Help() {}

    static String of(String synopsis, String description, List<Option> options, String examples) {
        CommandSpec spec = CommandSpec.create();
        spec.usageMessage()
                .customSynopsis(synopsis)
                .description("", description, "")
                .footer("", examples)
                .sortOptions(false)
                .width(100)
                .longOptionsMaxWidth(26);
        for (Option option : options) {
            OptionSpec.Builder shown = OptionSpec.builder(option.names().toArray(new String[0]))
                    .description(option.help().replace("%", "%%"));
            spec.addOption((option.label() == null
                            ? shown
                            : shown.paramLabel(option.label()).type(String.class))
                    .build());
        }
        return new CommandLine(spec).setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF);
    }
}
