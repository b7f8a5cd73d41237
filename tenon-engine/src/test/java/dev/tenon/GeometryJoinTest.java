package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.result.JoinSummary;
import dev.tenon.spec.GeometryChoice;
import dev.tenon.spec.JoinMode;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeometryJoinTest extends Folder {
    @BeforeEach
    void writeInputs() throws IOException {
        write("l.csv", "k,WKT / 1,POINT (1 1) / 2,POINT (2 2)");
        write("r.csv", "k,WKT / 1,POINT (1 9) / 3,POINT (3 9)");
        write("plain.csv", "k / 1 / 4");
        convert("l.csv", "l.geojson");
        convert("r.csv", "r.geojson");
    }

    private Join join(String left, String right, JoinMode mode, GeometryChoice choice) {
        return Tenon.join(
                in(left),
                in(right),
                JoinSpec.builder().on("k").mode(mode).geometry(choice).build());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "l.csv | r.csv | INNER | DEFAULT | k,WKT / 1,POINT (1 1)",
                "l.csv | r.geojson | FULL | DEFAULT | k,WKT / 1,POINT (1 1) / 2,POINT (2 2) / 3,POINT (3 9)",
                "l.csv | r.geojson | FULL | RIGHT | k,geometry / 1,POINT (1 9) / 2,POINT (2 2) / 3,POINT (3 9)",
                "plain.csv | r.csv | LEFT | DEFAULT | k,WKT / 1,POINT (1 9) / 4,",
                "plain.csv | r.csv | RIGHT | LEFT | k,WKT / 1, / 3,POINT (3 9)",
                "l.csv | r.csv | ANTI | RIGHT | k,WKT / 2,POINT (2 2)",
                "l.csv | r.csv | INNER | AGGREGATE | k,WKT,Right_WKT / 1,POINT (1 1),POINT (1 9)",
                "l.geojson | r.geojson | LEFT | AGGREGATE | k,Left_1,Right_1 / 1,POINT (1 1),POINT (1 9) / 2,POINT (2 2),"
            })
    void carriesTheChosenGeometry(String left, String right, JoinMode mode, GeometryChoice choice, String expected) {
        assertThat(text(join(left, right, mode, choice)::writeTo, "csv")).isEqualTo(expected);
    }

    @Test
    void aNameThatStillConflictsIsNumbered() throws IOException {
        write("two.csv", "k,WKT,Right_WKT / 1,POINT (1 1),POINT (0 0)");
        assertThat(text(
                        join("two.csv?geometry=WKT,Right_WKT", "r.csv", JoinMode.INNER, GeometryChoice.AGGREGATE)
                                ::writeTo,
                        "csv"))
                .startsWith("k,WKT,Right_WKT,Right_WKT_2 ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"geojson", "gpkg"})
    void oneGeometryToAFeatureMakesACollection(String format) {
        join("l.geojson", "r.csv", JoinMode.LEFT, GeometryChoice.AGGREGATE).writeTo(out("o." + format));
        assertThat(csv("o." + format))
                .contains(
                        "'[''Left_1'',''WKT'']','GEOMETRYCOLLECTION (POINT (1 1),POINT (1 9))'",
                        "'[''Left_1'']',GEOMETRYCOLLECTION (POINT (2 2))");
    }

    @Test
    void twoCrssMayNotShareAColumnAndADroppedGeometryIsNoted() {
        assertThatThrownBy(() -> join("l.geojson", "r.csv?crs=3857", JoinMode.FULL, GeometryChoice.DEFAULT)
                        .collect())
                .hasMessageContainingAll("EPSG:4326", "EPSG:3857");
        JoinSummary summary = join("l.geojson", "r.geojson?crs=3857", JoinMode.LEFT, GeometryChoice.DEFAULT)
                .rejected(out("rejected.csv"))
                .collect()
                .summary();
        assertThat(summary.notes())
                .singleElement()
                .asString()
                .contains("right input's geometry", "--geometry aggregate");
    }
}
