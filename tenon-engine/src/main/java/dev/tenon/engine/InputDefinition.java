package dev.tenon.engine;

import dev.tenon.core.table.Source;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.ReadContext;

/** An input that is not yet open. */
public interface InputDefinition {

    Source open(Run run, ReadContext.Purpose purpose);

    /** What a report calls it. */
    default String name() {
        return "a table";
    }

    default InputDefinition with(String option, String value) {
        throw Failures.badOption("A table in memory takes no options, such as " + Phrases.quote(option) + ".");
    }
}
