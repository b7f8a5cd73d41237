package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.result.TenonException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XlsxTest extends Folder {
    private static final String LINK = "<Relationship Id='%s' Type='x/%s' Target='%s'/>";

    private static Map<String, String> parts(boolean from1904, String... sheets) {
        Map<String, String> parts = new HashMap<>();
        StringBuilder names = new StringBuilder();
        StringBuilder links = new StringBuilder(
                LINK.formatted("t", "sharedStrings", "t.xml") + LINK.formatted("s", "styles", "/xl/s.xml"));
        for (int i = 0; i < sheets.length; i++) {
            names.append("<sheet name='S" + i + "' id='" + i + "'/>");
            links.append(LINK.formatted(i, "worksheet", i + ".xml"));
            parts.put("xl/" + i + ".xml", "<worksheet><sheetData>" + sheets[i] + "</sheetData></worksheet>");
        }
        parts.put("_rels/.rels", "<r>" + LINK.formatted("w", "officeDocument", "xl/w.xml") + "</r>");
        parts.put("xl/_rels/w.xml.rels", "<r>" + links + "</r>");
        parts.put("xl/w.xml", "<w><workbookPr date1904='" + from1904 + "'/>" + names + "</w>");
        parts.put(
                "xl/t.xml",
                "<sst><si><t>k</t></si><si><r><t>a_x000D_</t></r><r><t>b</t></r><rPh><t>guide</t></rPh></si></sst>");
        parts.put(
                "xl/s.xml",
                "<s><numFmt numFmtId='164' formatCode='0.0\"days\"'/><cellXfs><xf numFmtId='164'/><xf numFmtId='14'/><xf numFmtId='22'/><xf numFmtId='21'/></cellXfs></s>");
        return parts;
    }

    /** Cells are text, separated by commas. */
    private static String row(int number, String cells) {
        return Stream.of(cells.split(",", -1))
                .map(text -> text.isEmpty() ? "<c/>" : "<c t='inlineStr'><is><t>" + text + "</t></is></c>")
                .collect(Collectors.joining("", "<row r='" + number + "'>", "</row>"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "false | <c><v>731</v></c> | 731",
                "false | <c><v>0.10000000000000001</v></c> | 0.1",
                "false | <c><v>12345678901234567890</v></c> | 12345678901234567890",
                "false | <c t='s'><v>1</v></c> | 'a\\rb'",
                "false | <c t='b'><v>1</v></c> | true",
                "false | <c t='e'><f>1/0</f><v>#DIV/0!</v></c> | '#DIV/0!'",
                "false | <c s='1'><v>45352</v></c> | '2024-03-01'",
                "true | <c s='1'><v>43890</v></c> | '2024-03-01'",
                "false | <c s='1'><v>59</v></c> | '1900-02-28'",
                "false | <c s='1'><v>60</v></c> | '1900-02-29'",
                "false | <c s='2'><v>45352.3333333333</v></c> | '2024-03-01T08:00:00'",
                "false | <c s='3'><v>0.75</v></c> | '18:00:00'",
                "false | <c t='d'><v>2024-03-01T08:00:00</v></c> | '2024-03-01T08:00:00'"
            })
    void readsACell(boolean from1904, String cell, String expected) throws IOException {
        zip("a.xlsx", parts(from1904, row(1, "k") + "<row>" + cell + "</row>"));
        assertThat(json("a.xlsx")).isEqualTo("{'k':" + expected + "}");
    }

    @Test
    void titlesEmptyRowsAndEmptyColumnsAboveAndBesideATableAreSkipped() throws IOException {
        zip("a.xlsx", parts(false, "", row(1, "Report") + row(3, ",k,v") + row(4, ",1,a") + row(6, ",2,b,c")));
        Description sheet = Tenon.describe(in("a.xlsx"), 9, Resources.defaults());
        assertThat(sheet.firstRows().columns()).containsExactly("k", "v", "column_3");
        assertThat(Fixtures.cells(sheet.firstRows())).hasToString("[[1, a, null], [2, b, c]]");
        assertThat(sheet.notes().toString()).contains("\"Report\"", "2 empty rows");
        assertThat(csv("a.xlsx")).isEqualTo("k,v,column_3 / 1,a, / ,, / 2,b,c");
    }

    @Test
    void whatIsUnclearIsAskedFor() throws IOException {
        zip("a.xlsx", parts(false, row(1, "Made by,,,us") + row(2, "a,b,c,d") + row(3, "1,2"), row(1, "x")));
        assertThatThrownBy(() -> csv("a.xlsx")).hasMessageContainingAll("\"S0\", \"S1\"", "sheet=S0");
        assertThatThrownBy(() -> csv("a.xlsx?sheet=s0")).hasMessageContaining("skip=1");
        assertThat(csv("a.xlsx?sheet=s0&skip=1")).isEqualTo("a,b,c,d / 1,2,,");
        assertThatThrownBy(() -> convert(write("b.csv", "k"), "a.xlsx?sheet=S1"))
                .hasMessageContaining("\"S0\" would be lost");
    }

    @Test
    void whatASpreadsheetWouldChangeIsWrittenAsText() throws IOException {
        write(
                "a.csv",
                "n,day,t / 1234567890123456,1899-01-01,2024-01-01T10:00Z / 123456789012345,2024-03-01,2024-01-01 10:00");
        assertThat(convert("a.csv?types=n:integer,day:date,t:timestamp", "a.xlsx"))
                .contains("wrote text");
        assertThat(json("a.xlsx"))
                .isEqualTo(
                        "{'n':'1234567890123456','day':'1899-01-01','t':'2024-01-01T10:00Z'} / {'n':123456789012345,'day':'2024-03-01','t':'2024-01-01T10:00:00'}");
    }

    @Test
    void tooMuchForASheetIsAnError() throws IOException {
        assertThatThrownBy(() -> convert(write("a.csv", "k / " + "x".repeat(32_768)), "a.xlsx"))
                .hasMessageContainingAll("row 1", "32,767", "lossy");
        assertThatThrownBy(() -> convert(write("a.csv", "k" + " / 1".repeat(1 << 20)), "a.xlsx"))
                .hasMessageContaining("1,048,575 rows");
    }

    @Test
    void damagedXmlIsAnErrorAndAnEntityIsNeverResolved() throws IOException {
        Map<String, String> whole = parts(
                false,
                row(1, "k,v") + "<row r='2'><c r='A2' t='s'><v>1</v></c><c r='B2' s='2'><v>45352.5</v></c></row>");
        List<String> names = whole.keySet().stream().sorted().toList();
        SplittableRandom random = new SplittableRandom(8);
        int refused = 0;
        for (int seed = 0; seed < 2 * Integer.getInteger("seeds", 300); seed++) {
            Map<String, String> damaged = new HashMap<>(whole);
            damaged.compute(
                    names.get(random.nextInt(names.size())),
                    (name, xml) -> new StringBuilder(xml)
                            .insert(
                                    random.nextInt(xml.length()),
                                    List.of("9", "99999999999", "-", "<", "&", "ZZZZ", "'")
                                            .get(random.nextInt(7)))
                            .toString());
            zip("a.xlsx", damaged);
            try {
                csv("a.xlsx");
            } catch (TenonException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
        whole.put(
                "xl/0.xml",
                "<!DOCTYPE w [<!ENTITY e SYSTEM '"
                        + folder.resolve(write("secret.txt", "secret")).toUri() + "'>]><w>" + row(1, "a&e;") + "</w>");
        zip("a.xlsx", whole);
        assertThatThrownBy(() -> csv("a.xlsx"))
                .isInstanceOf(TenonException.class)
                .hasMessageNotContaining("secret");
    }

    @Test
    void aFormulaWithNoResultIsNullOnlyOnRequest() throws IOException {
        zip("a.xlsx", parts(false, row(1, "k,v") + "<row><c><v>1</v></c><c><f>A2*2</f></c></row>"));
        assertThatThrownBy(() -> csv("a.xlsx")).hasMessageContainingAll("row 2", "uncomputed=null");
        assertThat(csv("a.xlsx?uncomputed=null")).isEqualTo("k,v / 1,");
    }
}
