package dev.tenon.bench;

import static java.util.Objects.requireNonNull;

import dev.tenon.transform.DataRecord;
import dev.tenon.transform.RecordTransform;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The benchmarks of {@code tenon combine}, on two tables of 5M rows. */
final class Combines {
    private static final List<String> SCRIPT = List.of("combine", "--transform", """
            integer quantity = str2integer($in.1.quantity);
            $out.0.id = $in.0.id;
            $out.0.name = upperCase($in.0.name);
            $out.0.place = $in.0.city + "/" + $in.1.city;
            $out.0.total = str2decimal($in.0.amount) * quantity;
            $out.0.year = str2integer(left($in.0.since, 4));
            $out.0.size = quantity > 250 ? "large" : "small";
            """);

    private Combines() {}

    static List<Duel> duels() {
        return List.of(
                new Duel(
                        "zip",
                        "accounts",
                        "accounts-shuffled",
                        "csv",
                        List.of("combine"),
                        List.of("SELECT * FROM l POSITIONAL JOIN r")),
                new Duel("transform", "accounts", "accounts-shuffled", "csv", SCRIPT, List.of("""
                        SELECT l.id, upper(l.name) AS name, l.city || '/' || r.city AS place, l.amount::DECIMAL(12, 2) * r.quantity::INTEGER AS total,
                               left(l.since::VARCHAR, 4)::INTEGER AS year, if(r.quantity::INTEGER > 250, 'large', 'small') AS size
                        FROM l POSITIONAL JOIN r""")));
    }

    /** The script's twin. */
    static final class InJava implements RecordTransform {
        @Override
        public int transform(DataRecord[] in, DataRecord[] out) {
            int quantity = Integer.parseInt(text(in[1], 5));
            out[0].copy(0, in[0], 0);
            out[0].set(1, text(in[0], 1).toUpperCase(Locale.ROOT));
            out[0].set(2, in[0].get(2) + "/" + in[1].get(2));
            out[0].set(3, new BigDecimal(text(in[0], 4)).multiply(BigDecimal.valueOf(quantity)));
            out[0].set(4, Integer.parseInt(text(in[0], 3).substring(0, 4)));
            out[0].set(5, quantity > 250 ? "large" : "small");
            return ALL;
        }

        private static String text(DataRecord record, int field) {
            return (String) requireNonNull(record.get(field));
        }

        @Override
        public List<String> outputSchemas() {
            return List.of("id,name,place,total:decimal,year:integer,size");
        }

        @Override
        public boolean isStateless() {
            return true;
        }
    }

    static void againstJava(Races races) throws IOException {
        Commands commands = races.commands();
        List<String> files = List.of(
                commands.data().file("accounts").toString(),
                commands.data().file("accounts-shuffled").toString(),
                "-q",
                "-o",
                commands.out("csv").toString());
        List<String> java = List.of(
                "combine",
                "--transform-class",
                InJava.class.getName(),
                "--classpath",
                System.getProperty("java.class.path").split(File.pathSeparator, -1)[0]);
        List<List<String>> runs = Stream.of(SCRIPT, java)
                .map(words -> commands.tenon(
                        Stream.concat(words.stream(), files.stream()).toList()))
                .toList();
        races.fastest(List.of(runs.get(1)), "csv", races.fingerprint(runs.get(0), "csv"));
        List<Measurement> medians = races.alternate(runs);
        System.out.printf(
                Locale.ROOT,
                "%nThe transform in CTL2: %.2f s, %.2f of the speed of its %.2f s in Java.%n",
                medians.get(0).seconds(),
                medians.get(1).seconds() / medians.get(0).seconds(),
                medians.get(1).seconds());
    }
}
