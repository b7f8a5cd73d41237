package dev.tenon.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.core.bytes.Bytes;
import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import tools.jackson.core.io.NumberOutput;

class FloatsTest {
    @Test
    void aDoubleGetsItsShortestDigitsAndIsReadBack() {
        SplittableRandom random = new SplittableRandom(3);
        for (int i = 0; i < 100_000; i++) {
            double value = i % 2 == 0
                    ? Double.longBitsToDouble(random.nextLong())
                    : (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(20));
            if (Double.isFinite(value)) {
                Bytes text = new Bytes();
                Floats.addShortest(value, text);
                assertThat(new BigDecimal(text.toString())).isEqualByComparingTo(NumberOutput.toString(value, true));
                assertThat(Floats.parse(text.array(), 0, text.length(), new Digits()))
                        .isEqualTo(value);
            }
        }
    }

    @Test
    void decimalsAreWrittenAsTheJdkWritesThem() {
        SplittableRandom random = new SplittableRandom(4);
        for (int i = 0; i < 100_000; i++) {
            long unscaled = i == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
            int scale = i % 2 == 0 ? 0 : random.nextInt(19);
            Bytes text = new Bytes();
            Digits.add(unscaled, scale, text);
            assertThat(text).hasToString(BigDecimal.valueOf(unscaled, scale).toPlainString());
        }
    }
}
