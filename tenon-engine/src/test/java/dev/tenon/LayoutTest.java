package dev.tenon;

import static dev.tenon.Fixtures.csv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.result.TenonException;
import dev.tenon.spec.BlankKeys;
import dev.tenon.spec.Conflicts;
import dev.tenon.spec.JoinMode;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.KeyColumns;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
    private static String join(String left, String right, JoinSpec.Builder spec) {
        return Fixtures.run(Tenon.join(csv(left), csv(right), spec.build()));
    }

    private static JoinSpec.Builder on(String criteria) {
        return JoinSpec.builder().on(criteria);
    }

    @Test
    void aMergedKeyIsInTheLeftsPlaceAndFilledFromTheRight() {
        assertThat(join(
                        "a,k / p,1.0 / q,2",
                        "b,K ,c / r,1,s / t,3,u",
                        on("k:auto").mode(JoinMode.FULL)))
                .isEqualTo("a,k,b,c / p,1.0,r,s / q,2,, / ,3,t,u");
    }

    @Test
    void aMergedKeyIsFilledFromARightColumnThatIsNotSelected() {
        assertThat(join("k,a / 1,p", "k,b / 2,r", on("k").mode(JoinMode.RIGHT).selectRight("b")))
                .isEqualTo("k,a,b / 2,,r");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "BOTH | k,a,k_right,b / 1,p,, / ,,2,r",
                "LEFT | k,a,b / 1,p, / ,,r",
                "RIGHT | a,k,b / p,, / ,2,r",
                "NONE | a,b / p, / ,r"
            })
    void keyColumns(KeyColumns which, String expected) {
        assertThat(join("k,a / 1,p", "k,b / 2,r", on("k").mode(JoinMode.FULL).keyColumns(which)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SUFFIX | true | k,v,v_right / 1,a,c / 2,b, / 3,,d",
                "PREFIX | true | L_k,L_v,R_k,R_v / 1,a,1,c / 2,b,, / ,,3,d",
                "LEFT | true | k,v / 1,a / 2,b / 3,d",
                "LEFT | false | k,v / 1,a / 2,b / 3,",
                "RIGHT | true | k,v / 1,c / 2,b / 3,d",
                "RIGHT | false | k,v / 1,c / 2, / 3,d"
            })
    void conflicts(Conflicts rule, boolean preserve, String expected) {
        JoinSpec.Builder spec = on("k").mode(JoinMode.FULL).conflicts(rule);
        assertThat(join("k,v / 1,a / 2,b", "k,v / 1,c / 3,d", preserve ? spec : spec.noPreserveUnjoined()))
                .isEqualTo(expected);
    }

    @Test
    void aGeneratedNameNeverTakesARealOne() {
        assertThat(join("k,v", "k,v,v_right", on("k"))).isEqualTo("k,v,v_right_right,v_right");
        assertThat(join("k,v", "k,v", on("k").suffix(""))).isEqualTo("k,v,v_2");
        assertThat(join("k,v,R_v", "id,v", on("k=id").conflicts(Conflicts.PREFIX)))
                .isEqualTo("k,L_v,R_v,id,R_v_2");
        assertThat(join(
                        "k,a",
                        "k",
                        on("k").conflicts(Conflicts.PREFIX_ALL).leftPrefix("").rightPrefix("")))
                .isEqualTo("k,a,k_2");
    }

    @Test
    void theRejectedOutputsOwnColumnsGiveWayToRealOnes() {
        List<Table> rejected = new ArrayList<>();
        Tenon.join(
                        csv("k,_row / x,7"),
                        csv("b,k / r,"),
                        on("k:num").blankKeys(BlankKeys.REJECT).build())
                .rejected(Output.toTable(rejected::add))
                .collect();
        assertThat(rejected.get(0).columns()).containsExactly("_input", "_row_2", "_reason", "k", "_row", "b");
        assertThat(rejected.get(0).rows())
                .extracting(Row::toString)
                .containsExactly("[left, 1, not-a-number, x, 7, null]", "[right, 1, blank-key, null, null, r]");
    }

    @Test
    void selectionsKeepTheOrderAskedForAndTakePatterns() {
        JoinSpec.Builder spec =
                on("k").selectLeft("c,A?").selectRight("x,y", "z*").excludeRight("z2", "none*");
        assertThat(join("k,a1,a22,c / 1,2,3,4", "k,z1,z2,\"x,y\" / 1,5,6,7", spec))
                .isEqualTo("c,a1,\"x,y\",z1 / 4,2,7,5");
    }

    @Test
    void aGroupColumnMergesUnderAny() {
        assertThat(join("g,k / 1,x", "g,k / 1,x", on("k").any().groupBy("g"))).isEqualTo("g,k,k_right / 1,x,x");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"a,b", "dc:title", "x=y", "t:num", "n<5"})
    void aKeysNameIsFirstTriedWhole(String name) {
        String table = "\"" + name + "\",a,b,t / AB,1,2,3";
        String other = "\"" + name + "\",a,b,t / ab,4,5,6";
        assertThat(join(table, other, on(name + ":nocase").selectLeft("t").selectRight("t")))
                .isEqualTo("t,t_right / 3,6");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "idd | has no column \"idd\". Did you mean \"id\"?",
                "zzz | Its columns are \"id\", \"Name\", \"NAME\".",
                "name | only by case or spaces",
                "id:nocas | Did you mean \"nocase\"?",
                "id:num:time | two comparisons",
                "id<>id | no known operator"
            })
    void aBadKeyIsExplained(String key, String message) {
        assertThatThrownBy(() -> join("id,Name,NAME", "id,Name", on(key)))
                .isInstanceOf(TenonException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anOutputWithNoColumnsIsRefused() {
        assertThatThrownBy(() -> join("k", "k", on("k").keyColumns(KeyColumns.NONE)))
                .hasMessageContaining("no columns");
    }
}
