package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.spec.CombineSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CombineTest extends Folder {
    @Test
    void inputsStayInStepWhereverTheirPiecesEnd() throws IOException {
        SplittableRandom random = new SplittableRandom(9);
        for (int seed = 0; seed < 60; seed++) {
            List<Input> inputs = new ArrayList<>();
            int[] lengths = random.ints(1 + random.nextInt(4), 1, 300).toArray();
            for (int length : lengths) {
                String padding = "x".repeat(random.nextInt(40));
                String name = write(
                        inputs.size() + ".csv",
                        IntStream.range(0, length)
                                .mapToObj(row -> row + "," + padding)
                                .collect(Collectors.joining(" / ", "n,p / ", "")));
                String copy =
                        inputs.size() + List.of(".tsv", ".parquet", ".jsonl").get(random.nextInt(3));
                convert(name, copy);
                inputs.add(in(copy));
            }
            Table zipped = Tenon.combine(
                            inputs, CombineSpec.builder().allowIncomplete().build())
                    .using(Resources.defaults().threads(1 + seed % 4).strained(1 + random.nextInt(500), -1))
                    .collect();
            assertThat(zipped.rowCount()).isEqualTo(Arrays.stream(lengths).max().orElseThrow());
            for (int row = 0; row < zipped.rowCount(); row++) {
                for (int input = 0; input < lengths.length; input++) {
                    assertThat(zipped.rows().get(row).text(input == 0 ? "n" : "n_" + (input + 1)))
                            .isEqualTo(row < lengths[input] ? String.valueOf(row) : null);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 1_000})
    void emptyRowsCountOnlyBetweenDataRows(int chunkBytes) throws IOException {
        write("a.csv", "v,w / , / 1,a /  / , / 2,b / , /  / ");
        Combine combine = Tenon.combine(
                        List.of(in("a.csv"), in(write("b.csv", "v / p / q / r / s"))), CombineSpec.DEFAULT)
                .using(Resources.defaults().strained(chunkBytes, -1));
        assertThat(text(combine::writeTo, "csv")).isEqualTo("v,w,v_2 / 1,a,p / ,,q / ,,r / 2,b,s");
    }

    @Test
    void aShortInputOrAFaultStopsTheRun() throws IOException {
        Input whole = in(write("a.csv", "a / 1 / 2 / 3"));
        assertThatThrownBy(() -> Tenon.combine(List.of(whole, in(write("b.csv", "b / x"))), CombineSpec.DEFAULT)
                        .collect())
                .hasMessageContainingAll("b.csv ends after 1 row", "--allow-incomplete");
        assertThatThrownBy(() -> Tenon.combine(List.of(whole, in(write("b.csv", "b,c / x,y / z"))), CombineSpec.DEFAULT)
                        .collect())
                .hasMessageContaining("b.csv, line 3");
    }
}
