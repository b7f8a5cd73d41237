package dev.tenon.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Input;
import dev.tenon.Output;
import dev.tenon.Resources;
import dev.tenon.Stash;
import dev.tenon.Tenon;
import dev.tenon.Workflow;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import dev.tenon.spec.BlankKeys;
import dev.tenon.spec.CombineSpec;
import dev.tenon.spec.Conflicts;
import dev.tenon.spec.DiffSpec;
import dev.tenon.spec.Expect;
import dev.tenon.spec.GeometryChoice;
import dev.tenon.spec.JoinMode;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Keep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Spark must give the rows and counts of the local engine, whose own tests hold it to an oracle. */
@Timeout(400)
class SameRowsTest {
    private static final int SEEDS = Integer.getInteger("seeds", 48);
    private static final String[] KEYS = {
        "", "\"\"", "a", "A", " a", "1", "01", "1.0", "2", "3", "caf\u00e9", "cafe\u0301", "\"x,y\""
    };
    private static final String[] SHAPES = {
        "", "POINT (1 2)", "MULTIPOINT ((1 2))", "\"POLYGON ((0 0,1 0,1 1,0 0))\"", "\"POLYGON ((1 0,1 1,0 0,1 0))\""
    };
    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        spark = Sessions.local();
    }

    @SafeVarargs
    private static <T> T pick(SplittableRandom random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private Input table(String name, SplittableRandom random) throws IOException {
        Path parts = Files.createDirectories(folder.resolve(name));
        for (int part = random.nextInt(3); part >= 0; part--) {
            Files.writeString(
                    parts.resolve(part + ".csv"),
                    IntStream.range(0, 1 + random.nextInt(12))
                            .mapToObj(row -> String.join(
                                    ",",
                                    pick(random, KEYS),
                                    pick(random, KEYS),
                                    "" + random.nextInt(4),
                                    "2024-01-0" + (1 + random.nextInt(5)),
                                    pick(random, SHAPES)))
                            .collect(Collectors.joining("\n", "a,b,n,t,WKT\n", "\n")));
        }
        return Input.of(parts);
    }

    /** Each port's lines, and the counts, or else the kind of error. */
    private Object outcome(String name, boolean isSorted, Function<Path, Object> run) throws IOException {
        Path ports = folder.resolve(name);
        Map<String, Object> outcome = new TreeMap<>();
        try {
            outcome.put(
                    "counts",
                    run.apply(ports)
                            .toString()
                            .replaceFirst("(?s), (warnings|notes)=.*", "")
                            .replaceFirst("changedByColumn=.*", ""));
        } catch (TenonException e) {
            assertThat(e.code())
                    .as(e.getMessage())
                    .isIn(ErrorCode.REPEATED_KEY, ErrorCode.SHORT_INPUT, ErrorCode.REJECTED_ROW, ErrorCode.BAD_OPTION);
            return e.code();
        }
        for (String port : ports.toFile().list()) {
            Stream<String> rows =
                    Tenon.read(Input.of(ports.resolve(port))).rows().stream().map(Object::toString);
            outcome.put(port, (isSorted ? rows.sorted() : rows).toList());
        }
        return outcome;
    }

    private Object assertSame(String name, Object spec, boolean isSorted, BiFunction<Resources, Path, Object> run)
            throws IOException {
        Object local = outcome("local" + name, isSorted, ports -> run.apply(Resources.defaults(), ports));
        assertThat(outcome(
                        "spark" + name,
                        isSorted,
                        ports -> run.apply(Resources.defaults().master("local"), ports)))
                .as(name + " " + spec)
                .isEqualTo(local);
        return local;
    }

    @Test
    void joins() throws IOException {
        int completed = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            spark.conf().set("spark.sql.autoBroadcastJoinThreshold", seed % 3 == 0 ? "10m" : "-1");
            JoinSpec.Builder spec = JoinSpec.builder()
                    .mode(pick(random, JoinMode.values()))
                    .blankKeys(pick(random, BlankKeys.values()))
                    .on(pick(random, "a", "a:auto", "a:trim:nocase", "a:num", "n<n"))
                    .keep(pick(random, Keep.ALL, Keep.ALL, Keep.FIRST, Keep.LAST))
                    .conflicts(pick(random, Conflicts.SUFFIX, Conflicts.RIGHT))
                    .geometry(pick(random, GeometryChoice.values()));
            switch (seed % 8) {
                case 0, 1, 2 -> spec.on(pick(random, "b", "b=a:auto", "n!=n")).any();
                case 3 -> spec.groupBy("n");
                case 4 -> spec.time("t").keep(pick(random, Keep.PREVIOUS, Keep.NEAREST));
                case 5 -> spec.time("t").window(Duration.ofDays(1));
                case 6 -> spec.on("b").expect(pick(random, Expect.values()));
                default -> spec.selectRight("n");
            }
            Input left = table("l" + seed, random);
            Input right = table("r" + seed, random);
            Object outcome = assertSame(
                    "" + seed,
                    spec.build(),
                    true,
                    (resources, ports) -> Tenon.join(left, right, spec.build())
                            .using(resources)
                            .writeAllTo(ports, null, null));
            completed += outcome instanceof Map ? 1 : 0;
        }
        assertThat(completed).isGreaterThan(SEEDS * 2 / 3);
    }

    @Test
    void diffs() throws IOException {
        for (int seed = 0; seed < SEEDS / 4; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            DiffSpec.Builder spec =
                    DiffSpec.builder().compare(pick(random, "n", "a")).values(pick(random, "exact", "auto:nocase"));
            switch (seed % 4) {
                case 0 -> spec.key("b:auto");
                case 1 -> spec.key("t").tolerance("1");
                case 2 -> spec.set();
                default -> spec.strictNulls();
            }
            Input olds = table("l" + seed, random);
            Input news = table("r" + seed, random);
            assertThat(assertSame(
                            "" + seed,
                            spec.build(),
                            true,
                            (resources, ports) -> Tenon.diff(olds, news, spec.build())
                                    .using(resources)
                                    .writeAllTo(ports, null, null)))
                    .isInstanceOf(Map.class);
        }
    }

    @Test
    void combines() throws IOException {
        for (int seed = 0; seed < SEEDS / 6; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            CombineSpec.Builder spec =
                    seed == 0 ? CombineSpec.builder() : CombineSpec.builder().allowIncomplete();
            if (seed % 3 > 0) {
                spec.transform(
                        "integer row; function integer transform() { $out.0.* = $in.1.*; $out.1.t = $in.0.t; $out.0.row = "
                                + (seed % 3 == 1 ? "row++" : "row") + "; return ALL; }");
            }
            List<Input> inputs =
                    List.of(table("l" + seed, random), table("r" + seed, random), table("m" + seed, random));
            assertSame(
                    "" + seed,
                    spec.build(),
                    false,
                    (resources, ports) ->
                            Tenon.combine(inputs, spec.build()).using(resources).writeAllTo(ports, null));
        }
    }

    @Test
    void aWorkflowStaysOnTheClusterAndASingleFileGoesThroughTheDriver() throws IOException {
        Input left = table("l", new SplittableRandom(1));
        assertSame("", "", true, (resources, ports) -> {
            try (Workflow workflow = new Workflow(resources)) {
                Stash joined = workflow.stash("joined");
                Tenon.join(
                                left,
                                left,
                                JoinSpec.builder()
                                        .on("a")
                                        .on("b")
                                        .any()
                                        .mode(JoinMode.FULL)
                                        .build())
                        .using(workflow.resources())
                        .writeTo(joined.output());
                Object summary = Tenon.join(joined.input(), left, JoinSpec.on("t"))
                        .using(workflow.resources())
                        .writeAllTo(ports, "gpkg", Output.nowhere());
                workflow.commit();
                return summary;
            }
        });
    }
}
