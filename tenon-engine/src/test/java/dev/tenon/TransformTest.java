package dev.tenon;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.tenon.spec.ColumnType;
import dev.tenon.spec.CombineSpec;
import dev.tenon.transform.RecordTransform;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformTest extends Folder {
    private static final String JAVA = """
            package shop;
            import dev.tenon.transform.*;
            public class Doubler implements RecordTransform {
                public java.util.List<String> outputSchemas() { return java.util.List.of("n:long"); }
                public int transform(DataRecord[] in, DataRecord[] out) {
                    out[0].set("n", 2 * Long.parseLong((String) in[0].get("n")));
                    return ALL;
                }
            }""";

    private Combine combine(CombineSpec.Builder spec, String... inputs) {
        return Tenon.combine(Stream.of(inputs).map(this::in).toList(), spec.build());
    }

    private String run(CombineSpec.Builder spec, String... inputs) {
        return text(combine(spec, inputs)::writeTo, "csv");
    }

    private static CombineSpec.Builder script(String source) {
        return CombineSpec.builder().transform(source);
    }

    @Test
    void aJsonNumberThatNoDoubleHoldsIsNotRoundedUnasked() throws IOException {
        write("a.jsonl", "{'k':0.5} / {'k':9007199254740993}");
        assertThatThrownBy(() -> run(script("$out.0.v = $in.0.k + 1;"), "a.jsonl"))
                .hasMessageContainingAll("line 2", "9007199254740993", "--in-schema");
        write("a.csv", "k / 0.123456789012345678901");
        assertThat(run(script("$out.0.v = $in.0.k * 0;"), "a.csv?types=k:float"))
                .isEqualTo("v / 0");
    }

    @Test
    void aCopyIsNeverParsedAndAnEndedInputChangesNothing() throws IOException {
        write("a.csv", "id;p / 007;1,50 / 8;2,5");
        write("b.csv", "ID,x / 009,");
        assertThat(run(
                        script("$out.0.*=$in.0.*; $out.0.* = $in.1.*; $out.0.gone = $in.1 == null;")
                                .allowIncomplete(),
                        "a.csv?types=id:integer,p:decimal&decimal=,",
                        "b.csv"))
                .isEqualTo("id,p,x,gone / 009,'1,50',,false / 8,'2,5',,true");
    }

    @Test
    void inferredTypesWidenAndReachTypedOutputs() throws IOException {
        write(
                "a.geojson",
                "{'type':'Feature','properties':{'n':'2','tags':[1]},'geometry':{'type':'Point','coordinates':[1,2]}}");
        combine(
                        script(
                                "$out.0.* = $in.0.*; $out.0.n = str2integer($in.0.n); $out.0.w = 1; $out.0.w += 0.5D; $out.0.d = 2024-01-02; $out.0.l = ['a'];"),
                        "a.geojson")
                .writeTo(out("o.parquet"));
        assertThat(types("o.parquet"))
                .containsSubsequence(ColumnType.INTEGER, ColumnType.GEOMETRY, ColumnType.DECIMAL, ColumnType.TIMESTAMP);
        assertThat(json("o.parquet")).contains("'n':2,", "POINT (1 2)", "'w':1.5,", "'l':['a']");
    }

    @Test
    void declaredColumnsConvertFormatAndRefuse() throws IOException {
        write("a.csv", "007,9.3.2024,1.239");
        write(
                "in.fmt",
                "<Record name='R'><Field name='id' type='integer'/><Field name='day' type='date' format='d.M.yyyy'/><Field name='p' type='decimal'/></Record>");
        write(
                "out.fmt",
                "<Record name='S'><Field name='day' type='date' format='yyyy/MM/dd'/><Field name='p' type='decimal'/><Field name='q' nullable='False' default='-'/></Record>");
        assertThat(run(
                        script("$out.0.* = $in.0.*;")
                                .inSchema(folder + "/in.fmt")
                                .outSchema(folder + "/out.fmt"),
                        "a.csv?header=false"))
                .isEqualTo("day,p,q / 2024/03/09,1.23,-");
        write("c.csv", "n,x / 007,1.50");
        assertThat(run(script("$out.0.* = $in.0.*;").outSchema("n:integer,x:number"), "c.csv?types=n:integer,x:number"))
                .isEqualTo("n,x / 007,1.50");
        write("b.csv", "n / 007 / x");
        assertThatThrownBy(() -> run(script("$out.0.* = $in.0.*;").outSchema("n:integer"), "b.csv"))
                .hasMessageContainingAll("b.csv, line 3", "cannot hold");
        assertThatThrownBy(() -> run(script("$out.0.n = 1;").outSchema("n:intger"), "b.csv"))
                .hasMessageContaining("Did you mean");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n++; $out.0.n = n;",
                "append(seen, 1); $out.0.n = length(seen);",
                "grow(seen); $out.0.n = length(seen);",
                "seen[length(seen)] = 1; $out.0.n = length(seen);",
                "$out.0.n = next();"
            })
    void aScriptThatWritesAGlobalRunsInOrder(String step) throws IOException {
        write(
                "a.csv",
                IntStream.rangeClosed(1, 3_000)
                        .mapToObj(String::valueOf)
                        .collect(Collectors.joining(" / ", "n / ", "")));
        Combine combine = combine(
                        script(
                                "integer n; integer[] seen; function void grow(integer[] l) { push(l, 1); } function integer next() { return ++n; }"
                                        + " function integer transform() { " + step + " return ALL; }"),
                        "a.csv")
                .using(Resources.defaults().threads(4).strained(40, -1));
        assertThat(text(combine::writeTo, "csv")).isEqualTo(csv("a.csv"));
    }

    @Test
    void theLifeCycleRunsInOrderAndResultsRoute() throws IOException {
        write("a.csv", "n / 0 / 1 / x / -1");
        List<String> log = new ArrayList<>();
        String source = """
                printErr("globals");
                function boolean init() { printErr("init"); return true; }
                function void preExecute() { printErr("pre"); }
                function void postExecute() { printErr("post"); }
                function integer transform() { $out.0.n = $out.1.n = $in.0.n; return str2integer($in.0.n); }
                function integer transformOnError(string message, string place) { $out.1.why = message + place; return ALL; }""";
        assertThat(combine(script(source), "a.csv")
                        .log(log::add)
                        .writeTo(List.of(out("0.csv"), out("1.csv")))
                        .outputRows())
                .isEqualTo(4);
        assertThat(log).containsExactly("globals", "init", "pre", "post");
        assertThat(combine(script("$out.0.n = 1; return SKIP;"), "a.csv")
                        .writeTo(Output.nowhere())
                        .notes())
                .singleElement()
                .asString()
                .contains("SKIP for 4 steps");
        assertThatThrownBy(() -> combine(
                                CombineSpec.builder().transformFile(folder + "/" + write("t.ctl", "$out.0.n = 1;")),
                                "a.csv")
                        .writeTo(out("t.ctl?format=csv")))
                .hasMessageContaining("is the input");
        assertThat(csv("0.csv")).isEqualTo("n / 0 / x");
        assertThat(csv("1.csv")).startsWith("n,why / 1, / x,").contains("no whole number", "line 5");
        assertThatThrownBy(() -> run(script("$out.0.a = 1; return 1;"), "a.csv"))
                .hasMessageContaining("port 1");
        assertThatThrownBy(() -> run(
                        script(
                                "function boolean init() { return false; } function string getMessage() { return 'closed'; } function integer transform() { $out.0.a = 1; return 0; }"),
                        "a.csv"))
                .hasMessageContainingAll("init()", "closed");
    }

    @Test
    void anErrorShowsTheLineAndTheRow() throws IOException {
        write("a.csv", "n / 1 / 0");
        write("lib/half.ctl", "function integer half(integer n) { /   return 10/n; / }");
        write("lib/t.ctl", "import 'half.ctl'; / $out.0.n = half(str2integer($in.0.n));");
        assertThatThrownBy(() -> run(CombineSpec.builder().transformFile(folder + "/lib/t.ctl"), "a.csv"))
                .hasMessageContainingAll(
                        "a.csv, line 3",
                        "half.ctl, line 2, column 3",
                        "Division by zero.\n      return 10/n;\n      ^");
        assertThatThrownBy(() -> run(script("$out.0.a = " + "(".repeat(50_000)), "a.csv"))
                .hasMessageContaining("1,000 levels");
    }

    @Test
    void aScriptComesFromAUrl() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/t.ctl", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("$out.0.n = 'é';".getBytes(ISO_8859_1));
            exchange.close();
        });
        server.start();
        try {
            CombineSpec.Builder spec = CombineSpec.builder()
                    .transformFile("http://127.0.0.1:" + server.getAddress().getPort() + "/t.ctl?token=secret");
            String input = write("a.csv", "n / 1");
            assertThatThrownBy(() -> run(spec, input))
                    .hasMessageContaining("--transform-charset")
                    .hasMessageNotContaining("secret");
            assertThat(run(spec.transformCharset(ISO_8859_1), input)).isEqualTo("n / é");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void javaComesAsSourceAsAClassOrAsALambda() throws IOException {
        write("a.csv", "n / 21");
        assertThat(run(script(JAVA), "a.csv")).isEqualTo("n / 42");
        assertThatThrownBy(() -> run(script(JAVA.replace("return ALL", "return AL")), "a.csv"))
                .hasMessageContainingAll("line 7, column 16", "^");
        assertThatThrownBy(() -> run(script(JAVA), write("b.csv", "n / x")))
                .hasMessageContainingAll("b.csv, line 2", "Doubler.java, line 6");
        Path source = Files.writeString(folder.resolve("Doubler.java"), JAVA);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", folder.toString(), source.toString()))
                .isZero();
        assertThat(run(CombineSpec.builder().transformClass("shop.Doubler").classpath(folder.toString()), "a.csv"))
                .isEqualTo("n / 42");
        RecordTransform lambda = (in, out) -> {
            out[0].copyByName(in[0]);
            return RecordTransform.ALL;
        };
        assertThat(run(CombineSpec.builder().transform(lambda).outSchema("N:integer,other"), "a.csv"))
                .isEqualTo("N,other / 21,");
    }
}
