package dev.tenon.bench;

import dev.tenon.Input;
import dev.tenon.Output;
import dev.tenon.Tenon;
import dev.tenon.spec.JoinMode;
import dev.tenon.spec.JoinSpec;
import java.util.Locale;

/** Runs one join through the library, in a JVM with default flags. */
final class LibraryRun {
    private LibraryRun() {}

    /** Takes the query's name, the two inputs and the output. */
    public static void main(String[] arguments) {
        Query query = Query.named(arguments[0]);
        JoinSpec.Builder spec =
                JoinSpec.builder().mode(JoinMode.valueOf(query.mode().toUpperCase(Locale.ROOT)));
        query.keys().forEach(spec::on);
        if (query.any()) {
            spec.any();
        }
        Tenon.join(Input.of(arguments[1]), Input.of(arguments[2]), spec.build()).writeTo(Output.of(arguments[3]));
    }
}
