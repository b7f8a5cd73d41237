package dev.tenon.cli;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One option, declared once with its help and what it does.
 *
 * @param names with the long one last
 * @param label what its value is called, or null if it takes none
 */
record Option(List<String> names, @Nullable String label, boolean repeatable, String help, Consumer<String> action) {
    String name() {
        return names.get(names.size() - 1);
    }
}
