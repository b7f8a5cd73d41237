package dev.tenon.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextsTest {
    private static String comparable(String text, boolean ignoreCase) {
        Bytes out = new Bytes();
        Texts.addComparable(Span.of(text), true, ignoreCase, out);
        return out.toString();
    }

    @Test
    void theShortcutsAgreeWithUnicodeOnEveryCharacter() {
        Pattern space = Pattern.compile("\\p{IsWhite_Space}");
        for (int codePoint = 0; codePoint < 0x30000; codePoint++) {
            if (Character.getType(codePoint) == Character.SURROGATE) {
                continue;
            }
            String character = Character.toString(codePoint);
            String text = "e" + character + "\uac00" + character;
            assertThat(comparable(text, false)).isEqualTo(Normalizer.normalize(text, Normalizer.Form.NFC));
            Span trimmed = Span.of(character + "x" + character);
            Texts.trim(trimmed);
            assertThat(trimmed.length() == 1)
                    .as("U+%X", codePoint)
                    .isEqualTo(space.matcher(character).matches());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "@AZ[ LONGER THAN A WORD,@az[ longer than a word,true",
        "@[,`{,false",
        "Straße,STRASSE,true",
        "ẞ,ss,true",
        "ΟΔΟΣ,οδοσ,true",
        "É,e\u0301,true",
        "\u212a,k,true",
        "ılık,ilik,false",
        "é,e,false"
    })
    void ignoringCase(String a, String b, boolean equal) {
        assertThat(comparable(a, true).equals(comparable(b, true))).isEqualTo(equal);
    }
}
