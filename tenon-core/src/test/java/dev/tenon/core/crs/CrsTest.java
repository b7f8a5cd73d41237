package dev.tenon.core.crs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrsTest {
    private static final String ESRI_NAD83 =
            "GEOGCS[\"GCS_North_American_1983\",DATUM[\"D_North_American_1983\",SPHEROID[\"GRS_1980\",6378137.0,298.257222101]],PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]]";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "urn:ogc:def:crs:OGC:1.3:CRS84",
                "urn:ogc:def:crs:EPSG::4326",
                "http://www.opengis.net/def/crs/EPSG/0/4326",
                "epsg:4326",
                "GEOGCS[\"GCS_WGS_1984\",DATUM[\"D_WGS_1984\",SPHEROID[\"WGS_1984\",6378137,298.257223563]],PRIMEM[\"Greenwich\",0],UNIT[\"Degree\",0.017453292519943295]]"
            })
    void wgs84HasManySpellings(String text) {
        assertThat(Crs.parse(text).sameAs(Crs.WGS84)).isTrue();
        assertThat(Crs.parse(text).code()).isEqualTo("EPSG:4326");
    }

    @Test
    void oneEllipsoidIsNotOneDatum() {
        assertThat(Crs.parse(ESRI_NAD83).code()).isEqualTo("EPSG:4269");
        assertThat(Stream.of("EPSG:4258", "EPSG:4326", "EPSG:26918", "something else")
                        .map(Crs::parse))
                .noneMatch(Crs.parse(ESRI_NAD83)::sameAs);
    }

    @ParameterizedTest
    @ValueSource(ints = {4258, 3857, 27700, 2154, 2264, 2056, 3031, 3035, 27572, 28992, 32633, 5070})
    void aCrsIsTheSameAfterLosingItsCodeInEitherSpelling(int code) {
        Crs original = Crs.parse("EPSG:" + code);
        for (String text : List.of(
                original.wkt().replaceAll(",AUTHORITY[^]]*]", ""),
                original.projJson().replaceAll(",\"id\":\\{[^}]*}", ""))) {
            assertThat(Crs.parse(text).sameAs(original)).as(text).isTrue();
            assertThat(Crs.parse(text).code()).isEqualTo(original.code());
            assertThat(Crs.parse(text).sameAs(Crs.parse("EPSG:32634"))).isFalse();
        }
    }

    @Test
    void damagedTextIsOnlyAnUnknownCrs() {
        SplittableRandom random = new SplittableRandom(7);
        Crs original = Crs.parse("EPSG:2264");
        int unlike = 0;
        for (int i = 0; i < 2_000; i++) {
            StringBuilder text = new StringBuilder(
                    i % 2 == 0
                            ? original.wkt().replace("AUTHORITY", "X")
                            : original.projJson().replace("\"id\"", "\"x\""));
            text.setCharAt(random.nextInt(text.length()), "[]\",{}9x".charAt(random.nextInt(8)));
            unlike += Crs.parse(text.toString()).sameAs(original) ? 0 : 1;
        }
        assertThat(unlike).isGreaterThan(500);
    }

    @Test
    void ofSeveralCodesForOneDefinitionTheCurrentOneIsTaken() {
        for (String code : List.of("EPSG:25832", "EPSG:31467")) {
            String renamed =
                    Crs.parse(code).wkt().replaceAll(",AUTHORITY[^]]*]", "").replaceFirst("\"[^\"]*\"", "\"mine\"");
            assertThat(Crs.parse(renamed).code()).isEqualTo(code);
        }
    }
}
