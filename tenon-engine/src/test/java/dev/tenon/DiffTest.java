package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.result.Change;
import dev.tenon.result.DiffSummary;
import dev.tenon.spec.DiffSpec;
import dev.tenon.spec.GeometryLevel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiffTest extends Folder {
    private static Diff diff(String olds, String news, DiffSpec.Builder spec) {
        return Tenon.diff(Fixtures.csv(olds, "o.csv"), Fixtures.csv(news, "n.csv"), spec.build());
    }

    private static DiffSpec.Builder byK() {
        return DiffSpec.builder().key("k");
    }

    private DiffSummary summary(String olds, String news, DiffSpec.Builder spec) {
        return Tenon.diff(in(olds), in(news), spec.build()).collect().summary();
    }

    @Test
    void theOutputHasTheNewColumnsAndThenTheOld() {
        Diff diff = diff(
                "ID,gone,v,_change / 01,g,1,c / 2,h,2,c",
                "V,k,came,_change / 9,1,x,c / 3,3,y,c",
                DiffSpec.builder().key("id=k:auto"));
        assertThat(text(diff::writeTo, "csv"))
                .isEqualTo("_change_2,V,k,came,_change,gone / updated,9,1,x,c, / added,3,3,y,c, / deleted,2,2,,c,h");
    }

    @Test
    void aColumnOnOneSideIsComparedOnlyIfAsked() {
        assertThat(Stream.of(byK(), byK().compare("b"), byK().allAttributes(), byK().ignore("b"), byK().compare("a"))
                        .map(spec -> diff("k,a / 1,x / 2,x", "k,a,b / 1,x,y / 2,x,", spec)
                                .collect()
                                .summary())
                        .map(summary -> summary.updated() + " " + summary.columnsAdded()))
                .containsExactly("0 [b]", "1 [b]", "1 [b]", "0 []", "0 []");
    }

    @Test
    void theOrderOfAFilesColumnsIsNoDifferenceInForm() throws IOException {
        write("old.csv", "k,a,b / 1,x,y / 2,x,y / 3,x,y / 4,x,y");
        write("new/1.csv", "k,a,b / 1,x,y / 2,x,y");
        write("new/2.csv", "k,b,a / 3,y,x / 4,y,x");
        DiffSummary summary = summary("old.csv", "new", byK());
        assertThat(List.of(summary.unchanged(), summary.differInForm())).containsExactly(4L, 0L);
    }

    @Test
    void aPercentageIsOfTheOldValue() {
        Diff diff = diff(
                "k,a,b / 1,100,1 / 2,90,1 / 3,1e999,x",
                "k,a,b / 1,90,1.5 / 2,100,1.5 / 3,9e998,x",
                byK().tolerance("a=10%").tolerance("0.5"));
        List<Change> changes = new ArrayList<>();
        assertThat(diff.forEach(changes::add).withinTolerance()).isEqualTo(2);
        assertThat(changes)
                .containsExactly(new Change(
                        Change.Type.UPDATED,
                        2,
                        List.of(new Change.Cell("k", "2", "2")),
                        List.of(new Change.Cell("a", "90", "100"))));
    }

    @Test
    void whatNumCannotReadComparesAsText() {
        DiffSummary summary = diff(
                        "k,v / a,NaN / ,n/a / 01,1",
                        "k,v / a,NaN / \"\",n/a / 1,1.0",
                        DiffSpec.builder().key("k:num").values("num"))
                .collect()
                .summary();
        assertThat(summary.unchanged()).isEqualTo(3);
        assertThat(summary.differInForm()).isEqualTo(2);
    }

    @Test
    void jsonMembersHaveNoOrder() throws IOException {
        write("o.jsonl", "{'k':1,'v':{'a':1.0,'b':[1,2]}} / {'k':2,'v':{'b':[1,2]}}");
        write("n.jsonl", "{'v':{'b':[1,2],'a':1},'k':1} / {'k':2,'v':{'b':[2,1]}}");
        assertThat(summary("o.jsonl", "n.jsonl", byK()).changedByColumn()).isEqualTo(Map.of("v", 1L));
    }

    @Test
    void traitsCountOnlyInFull() throws IOException {
        String feature = "{'type':'Feature','properties':{'k':%d},'geometry':{'type':'Point','coordinates':[1,2]%s}}";
        write("o.geojsonl", feature.formatted(1, ",'t':'a'") + " / " + feature.formatted(2, ",'t':null"));
        write("n.geojsonl", feature.formatted(1, ",'t':'b'") + " / " + feature.formatted(2, ""));
        assertThat(Stream.of(byK().matchGeometry(GeometryLevel.XYZ), byK(), byK().strictNulls())
                        .map(spec -> summary("o.geojsonl", "n.geojsonl", spec).updated()))
                .containsExactly(0L, 1L, 2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet", "xlsx", "geojson", "gpkg", "sqlite", "shp"})
    void aTableEqualsItselfInAnyFormatAndAnEditIsFound(String format) throws IOException {
        String table = "k,n,day,t,WKT / 1,1.5,2024-01-02,é,'POLYGON((0 0,1 0,1 1,0 0))' / 2,,,,";
        write("o.csv", table);
        write("edited.csv", table.replace("1 1", "1 2").replace("1.5", "1.25"));
        String types = "?types=k:integer,n:float,day:date";
        convert("o.csv" + types, "same." + format);
        convert("edited.csv" + types, "other." + format);
        assertThat(summary("o.csv", "same." + format, DiffSpec.builder()).hasDifferences())
                .isFalse();
        assertThat(summary("same." + format, "other." + format, byK()).changedByColumn())
                .hasSize(2)
                .containsKey("n");
    }

    @Test
    void twoCrssAreNeverMixed() throws IOException {
        write("a.csv", "k,WKT / 1,POINT(1 2)");
        assertThatThrownBy(() -> summary("a.csv?crs=4326", "a.csv?crs=27700", byK()))
                .hasMessageContainingAll("EPSG:4326", "EPSG:27700", "--match-geometry none");
        Diff attributes = Tenon.diff(
                in("a.csv?crs=4326"),
                in("a.csv?crs=27700"),
                byK().matchGeometry(GeometryLevel.NONE).build());
        assertThat(attributes.collect().table().columns()).containsExactly("_change", "k", "WKT", "WKT_2");
    }

    @Test
    void aBadGeometryIsNamed() {
        assertThatThrownBy(() -> diff("k,WKT / 1,POINT(1 2)", "k,WKT / 0, / 1,POINT(1", byK())
                        .collect())
                .hasMessageContainingAll("n.csv, row 2", "POINT(1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k,v / 1,1.0 / 2,3          | k,v / 1,1 / 2,4            | 1 changed value differs only in number spelling: --values auto
            k,v / 1,a / 2,b            | k,v / 1,A / 2,B            | 2 changed values differ only in case: --values exact:nocase
            k,v / 1,a ,                | k,v / 1,a                  | only in spaces at the ends: --values exact:trim
            k,v / 1,2024-03-25         | k,v / 1,25/03/2024         | only in date spelling: 'n.csv?time-format=d/M/yyyy' --values time
            k,v / 007,a                | k,v / 7,a                  | whose keys are spelt differently: --key k:auto
            k,v,at / 1,a,1 / 2,b,1     | k,v,at / 1,a,2 / 2,b,2     | --ignore at
            k,WKT / 1,POINT(1 2)       | k,WKT / 1,POINT(1 2.0000001) | 1 geometry change would go with --vertex-tolerance 1e-6
            k,v / 1,a / 1,b            | k,v / 1,a                  | o.csv: the key k = "1" comes again in row 2
            k,v / 1,a                  | k,v / 1,a / 2,a / 1,a      | n.csv: the key k = "1" comes again in row 3
            """)
    void falseChangesAreExplained(String olds, String news, String sentence) {
        DiffSummary summary = diff(olds, news, byK()).collect().summary();
        assertThat(summary.hints() + " " + summary.warnings()).contains(sentence);
    }

    @Test
    void aKeyIsSuggested() {
        assertThat(diff("v,id / a,1 / a,2", "v,id / b,1 / b,2", DiffSpec.builder())
                        .collect()
                        .summary()
                        .hints())
                .anyMatch(hint -> hint.endsWith("--key id"));
    }
}
