package dev.tenon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.ctl.library.Library;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import dev.tenon.spec.CombineSpec;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CtlTest {
    private static final Table INPUT = Table.withColumns("id", "qty", "Unit price")
            .row("007", 5, new BigDecimal("1.50"))
            .build();

    static List<String> cases() throws IOException {
        try (InputStream in = CtlTest.class.getResourceAsStream("ctl-cases.txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
    }

    private static String evaluate(String code) {
        Matcher parts = Pattern.compile("(.*(?:; |\\} (?=\\w+$|\\w+\\.\\w+\\(\\)$|f\\(\\)$)))?(.*)")
                .matcher(code);
        assertThat(parts.matches()).isTrue();
        CombineSpec spec = CombineSpec.builder()
                .transform(Objects.toString(parts.group(1), "") + "$out.0.result = toString(" + parts.group(2) + ");")
                .recordType("Pair=id,n:decimal(4,2)")
                .recordType("Every=a:boolean,b:byte,c:date,d:decimal,e:integer,f:long,g:number,s")
                .param("N", "41")
                .param("QUOTED", "\"\\")
                .build();
        return Tenon.combine(List.of(Input.of(INPUT)), spec)
                .log(line -> {})
                .collect()
                .rows()
                .get(0)
                .text("result");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void eachExpressionHasItsValue(String line) {
        String[] parts = line.split(" ==> ", 2);
        if (parts[1].matches("(throws|invalid).*")) {
            assertThatThrownBy(() -> evaluate(parts[0]))
                    .hasMessageContaining(parts[1].replaceFirst("\\w+ ?", ""))
                    .isInstanceOfSatisfying(
                            TenonException.class,
                            e -> assertThat(e.code())
                                    .isEqualTo(
                                            parts[1].startsWith("throws")
                                                    ? ErrorCode.TRANSFORM_FAILED
                                                    : ErrorCode.BAD_TRANSFORM));
        } else {
            assertThat(evaluate(parts[0])).isEqualTo(parts[1]);
        }
    }

    @Test
    void everyFunctionHasACase() throws IOException {
        String all = String.join("\n", cases());
        assertThat(Library.names())
                .allMatch(name ->
                        Pattern.compile("\\b" + name + "\\(").matcher(all).find());
    }

    /** {@code -Dupdate=true} writes the list anew. */
    @Test
    void theManualListsTheLibrary() throws IOException {
        Path page = Path.of("../docs/ctl-functions.md");
        String expected = Files.readString(page).replaceFirst("(?s)\n## .*", "") + Library.manual();
        if (Boolean.getBoolean("update")) {
            Files.writeString(page, expected);
        }
        assertThat(page).hasContent(expected);
    }
}
