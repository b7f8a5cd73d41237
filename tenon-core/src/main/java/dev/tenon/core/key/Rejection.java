package dev.tenon.core.key;

import dev.tenon.core.text.Phrases;
import dev.tenon.core.value.DateSpellings;
import dev.tenon.core.value.Notation;
import java.util.List;
import java.util.StringJoiner;

/** Why a row's key cannot be used. */
public enum Rejection {
    BLANK_KEY,
    NOT_A_NUMBER,
    NOT_A_TIME;

    /** What is wrong with a column that holds the text, and the likeliest fix. */
    public String explain(String text) {
        String holds = ", but holds " + Phrases.quote(text) + ". ";
        String trim = text.strip().equals(text) || text.isBlank() ? null : "Disregard the spaces around it with :trim";
        return switch (this) {
            case BLANK_KEY -> "is blank, and --blank-keys rejects that. Keep such rows with --blank-keys unmatched";
            case NOT_A_NUMBER -> "is compared as a number" + holds + (trim != null ? trim : numberAdvice(text));
            case NOT_A_TIME -> "is compared as a time" + holds + (trim != null ? trim : timeAdvice(text));
        };
    }

    private static String numberAdvice(String text) {
        return text.matches("[-+]?\\d+,\\d+")
                ? "For a decimal comma give the input ?decimal=,"
                : "Let text match as text with :auto";
    }

    private static String timeAdvice(String text) {
        StringJoiner formats = new StringJoiner(" or ");
        for (Notation notation : DateSpellings.fitting(List.of(text), Notation.STANDARD)) {
            formats.add(Phrases.argument("?time-format=" + notation.timeFormat()));
        }
        if (text.matches("\\d{5}([.,]\\d+)?")) {
            return "If that is a spreadsheet's day number, save the column as dates";
        } else if (text.matches("\\d{9,13}")) {
            formats.add("?time-format=" + (text.length() > 11 ? "epoch-ms" : "epoch-s"));
        }
        return "Give the input's spelling, as in " + formats.setEmptyValue("?time-format=dd/MM/yyyy");
    }
}
