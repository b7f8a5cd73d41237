package dev.tenon.cli;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One option, declared once with its help and what it does. The flag, the job's key and the schema all come from it.
 *
 * @param names with the long one last
 * @param label what its value is called, or null if it takes none
 * @param choices all that it takes, if that is a few words
 */
record Option(
        List<String> names,
        Kind kind,
        @Nullable String label,
        boolean repeatable,
        List<String> choices,
        String help,
        Consumer<String> action) {
    enum Kind {
        FLAG,
        TEXT,
        COUNT,
        /** Source code, whose parameters are its own affair. */
        SOURCE,
        /** A file or folder, which a job names from its own folder. */
        PATH,
        /** The same, for rows. */
        PORT,
        /** Columns, or the path of a file of them. */
        SCHEMA,
        /** Has no place in a job. */
        COMMAND_ONLY
    }

    String name() {
        return names.get(names.size() - 1);
    }

    // A record's own would cost every run the start of method handles.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Option option && names.equals(option.names);
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }

    /** What a job calls it. */
    String key() {
        return name().substring(2);
    }
}
