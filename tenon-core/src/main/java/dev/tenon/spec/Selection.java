package dev.tenon.spec;

import java.util.List;

/**
 * The columns that one side carries. An entry is a name, a pattern with {@code *} and {@code ?}, or a comma list of
 * those. With nothing included, every column is.
 */
public record Selection(List<String> include, List<String> exclude) {
    public Selection {
        include = List.copyOf(include);
        exclude = List.copyOf(exclude);
    }
}
