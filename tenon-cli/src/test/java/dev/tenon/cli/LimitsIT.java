package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each stated limit is refused by name in a heap of 256 MiB. Huge inputs come from pipes, or are sparse or compressed. */
class LimitsIT extends Processes {
    private static final String TOOLS = """
            export TENON_JAVA_OPTS=-Xmx256m
            printf 'k,b\\n1,r\\n' >r.csv
            rep() { yes -- "$1" | head -n "$2" | tr -d '\\n'; }
            long() { head -c "$1" /dev/zero | tr '\\0' x; }
            unclosed() { printf 'k,a\\n1,x\\n2,"open\\n'; yes 3,text | head -c 1000000000; }
            record() { printf '{"k":1}\\n{"k":"'; long 300000000; echo '"}'; }
            script() { tenon combine r.csv --transform-file <(cat); }
            """;

    private void assertRefused(String script, String place, String limit) throws Exception {
        Outcome outcome = run(TOOLS + "set +o pipefail; " + script);
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(2);
        assertThat(outcome.err()).startsWith("error: ").contains(place, limit).doesNotContain("Out of memory", "java.");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            unclosed | tenon join - r.csv --on k => standard input, line 3 => 256 MiB
            unclosed | gzip -1 | tenon diff r.csv '-?format=csv.gz' => line 3 => 256 MiB
            long 300000000 | tenon show - => line 1 => 256 MiB
            record | tenon convert '-?format=jsonl' => line 2 => 256 MiB
            record | tail -n 1 | tenon convert '-?format=json' => line 1 => 256 MiB
            record | tenon stream - r.csv --context right --on k => record 2 => 256 MiB
            seq -s, 100001 | tenon show - => line 1 => 100,000 columns
            seq -s, 100001 | tenon stream - r.csv --context right --on k => line 1 => 100,000 columns
            seq -f '{"c%.0f":1}' 2000000 | tenon show '-?format=jsonl' => standard input => 100,000 columns
            for p in a b; do echo "{$(seq -s, -f '"'$p'%.0f":1' 60000)}" >$p.jsonl; done; tenon show '*.jsonl' => b.jsonl => 100,000 columns
            (echo '<Record>'; seq -f '<Field name="c%.0f"/>' 100001; echo '</Record>') >a.fmt; tenon combine r.csv --transform ';' --out-schema a.fmt => a.fmt => 100,000 columns
            (printf '{"a":'; rep [ 100000) | tenon show '-?format=json' => line 1 => 1,000 levels
            (printf '{"k":'; rep [ 2000) | tenon stream - r.csv --context right --on k => left event 1 => 1,000 levels
            (echo WKT; rep 'GEOMETRYCOLLECTION(' 100000) | tenon convert - -o o.gpkg => row 1 => 1,000 levels
            (echo WKT; rep 010700000001000000 100000) | tenon convert - -o o.gpkg => row 1 => 1,000 levels
            rep [ 100000 >a.yaml; tenon run a.yaml => a.yaml, line 1 => 1,000 levels
            rep '<a>' 100000 >a.grf; tenon import a.grf => a.grf => 1,000 levels
            rep { 100000 | script => column 1001 => 1,000 levels
            (printf '$out.0.a = 1'; rep +1 200000) | script => too deeply => 1,000 levels
            long 17000000 | script => is over => 16 MiB
            long 17000000 >a.fme; tenon run a.fme => a.fme => 16 MiB
            long 4000000 >a.yaml; tenon run a.yaml => a.yaml => 3,145,728 characters
            long 70000000 >a.fmw; tenon import a.fmw => a.fmw => 64 MiB
            (echo k; seq 1048576) | tenon convert - -o o.xlsx => o.xlsx => 1,048,575 rows
            """)
    void textIsRefused(String script, String place, String limit) throws Exception {
        assertRefused(script, place, limit);
    }

    /** The middle part is a MiB long, and is repeated. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <c t="str"><v> | %s | 300 | </v></c> | 16 MiB
            <c t=" | %s | 300 | "/> | 16 MiB
            <c/> | <c t="str"><v>%s</v></c> | 300 | <c/> | 256 MiB
            <c r="XFE1"> | %s | 0 | </c> | 16,384 columns
            </row><row r="1048577"> | %s | 0 | <c/> | 1,048,576 rows
            """)
    void aSheetIsRefused(String start, String middle, int copies, String end, String limit) throws Exception {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("work/a.xlsx")))) {
            zip.setLevel(Deflater.BEST_SPEED);
            String link = "<Relationships><Relationship Id='a' Type='x/%s' Target='%s'/></Relationships>";
            begin(zip, "_rels/.rels", link.formatted("officeDocument", "book.xml"));
            begin(zip, "_rels/book.xml.rels", link.formatted("worksheet", "sheet.xml"));
            begin(zip, "book.xml", "<workbook><sheet name='S' id='a'/></workbook>");
            begin(zip, "sheet.xml", "<worksheet><row><c t='str'><v>k</v></c></row><row>" + start);
            byte[] repeated = middle.formatted("x".repeat(1 << 20)).getBytes(UTF_8);
            for (int copy = 0; copy < copies; copy++) {
                zip.write(repeated);
            }
            zip.write((end + "</row></worksheet>").getBytes(UTF_8));
        }
        assertRefused("tenon show a.xlsx", "a.xlsx, sheet \"S\", row ", limit);
    }

    private static void begin(ZipOutputStream zip, String name, String text) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({"300000000, longer than the limit of 256 MiB", "200000000, this much memory. The limit is 256 MiB"})
    void aLongBlobOrShapeIsRefused(int length, String limit) throws Exception {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("work/a.sqlite"));
                Statement statement = database.createStatement()) {
            statement.execute("CREATE VIEW t AS SELECT zeroblob(" + length + ") AS a");
        }
        assertRefused("tenon show 'a.sqlite?layer=t'", "a.sqlite, layer \"t\"", limit);

        // The file's code and length, then one record's header. Lengths count words of two bytes.
        ByteBuffer shapes = ByteBuffer.allocate(108)
                .putInt(0, 9994)
                .putInt(24, 54 + length / 2)
                .putInt(104, length / 2);
        Files.write(folder.resolve("work/a.shp"), shapes.array());
        assertRefused(
                "truncate -s +" + length + " a.shp; TENON_JAVA_OPTS=-Xmx192m tenon show a.shp",
                "a.shp, record 1",
                limit);
    }

    @Test
    void whatIsJustWithinTheLimitsWorks() throws Exception {
        Outcome outcome = run(TOOLS + """
                set -e +o pipefail
                (rep 'if (true) {' 500; printf '$out.0.a = '; rep 'abs(' 500; printf 7; rep ')' 500; echo ';'; rep } 500) | script
                (seq -s, -f c%.0f 100000; seq -s, 100000) | tenon convert - | tail -c 7
                printf 'k\\n1e1000\\n1e1002\\n' >a.csv; printf 'k\\n10e999\\n10e1001\\n' | tenon join a.csv - --on k:auto
                """);
        assertThat(outcome.out()).as(outcome.err()).isEqualTo("a\n7\n100000\nk\n1e1000\n");
    }

    @Test
    void aStreamGoesOnAfterAQuoteThatIsNeverClosed() throws Exception {
        Outcome outcome = run(TOOLS
                + "unclosed | head -n 3000000 >a.csv; tenon stream a.csv r.csv --context right --on k --errors e.csv");
        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.err()).contains("2,999,999 rows", "1 event");
    }
}
