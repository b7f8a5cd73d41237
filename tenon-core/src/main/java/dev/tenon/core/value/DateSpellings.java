package dev.tenon.core.value;

import dev.tenon.core.bytes.Span;
import java.util.ArrayList;
import java.util.List;

/** Finds the {@code time-format=} under which some values are dates. */
public final class DateSpellings {
    private static final List<String> PATTERNS = List.of(
            "d/M/yyyy",
            "M/d/yyyy",
            "d.M.yyyy",
            "d-M-yyyy",
            "M-d-yyyy",
            "yyyy.M.d",
            "d MMM yyyy",
            "d-MMM-yyyy",
            "MMM d, yyyy",
            "d MMMM yyyy",
            "MMMM d, yyyy",
            "d/M/yy",
            "M/d/yy",
            "d.M.yy",
            "d-MMM-yy");

    private DateSpellings() {}

    /** The notations that read most of the values: the input's own, or else any that fit, such as both 3/4 and 4/3. */
    public static List<Notation> fitting(List<String> values, Notation own) {
        if (values.isEmpty() || !hasTwoSeparators(values.get(0))) {
            return List.of();
        } else if (readsMost(values, own)) {
            return List.of(own);
        }
        String time = values.get(0).indexOf(':') < 0 ? "" : " H:mm[:ss]";
        List<Notation> fitting = new ArrayList<>();
        for (String pattern : PATTERNS) {
            Notation notation = own.withTimeFormat(pattern + time);
            if (readsMost(values, notation)) {
                fitting.add(notation);
            }
        }
        return fitting;
    }

    private static boolean hasTwoSeparators(String value) {
        int separators = 0;
        for (int i = 0; i < value.length(); i++) {
            separators += "-/. ".indexOf(value.charAt(i)) < 0 ? 0 : 1;
        }
        return separators >= 2;
    }

    private static boolean readsMost(List<String> values, Notation notation) {
        TimeReader reader = new TimeReader(notation);
        int failures = 0;
        for (String value : values) {
            if (!reader.read(Span.of(value)) && ++failures > values.size() / 5) {
                return false;
            }
        }
        return true;
    }
}
