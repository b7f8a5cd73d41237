package dev.tenon.jobs.fme;

import dev.tenon.spec.JoinSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code FACTORY_DEF}.
 *
 * @param join null for a TeeFactory, which copies its input to each output
 */
record Factory(Word start, String name, @Nullable JoinSpec join, List<Clause> inputs, List<Clause> outputs) {
    /** An {@code INPUT} or {@code OUTPUT}, with what it does to each feature. */
    record Clause(String port, Word type, List<FeatureFunction> functions) {}

    boolean hasOutput(String port) {
        return outputs.stream().anyMatch(output -> output.port().equals(port));
    }
}
