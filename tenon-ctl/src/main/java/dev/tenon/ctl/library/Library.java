package dev.tenon.ctl.library;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the functions, and lists them for the manual. */
public final class Library {
    private static final List<Class<?>> GROUPS = List.of(
            TextFunctions.class,
            PatternFunctions.class,
            ConversionFunctions.class,
            DateFunctions.class,
            MathFunctions.class,
            ContainerFunctions.class,
            RecordFunctions.class,
            ByteFunctions.class,
            GeneralFunctions.class,
            Session.class);

    private Library() {}

    /** In a fixed order, in which the first of equally good overloads wins. */
    private static List<Builtin> find(Stream<Class<?>> groups, Predicate<String> isNamed) {
        return groups.flatMap(group -> Arrays.stream(group.getDeclaredMethods()))
                .filter(method -> isNamed.test(method.getName()) && method.isAnnotationPresent(Ctl.class))
                .map(Builtin::new)
                .sorted(Comparator.comparing(Builtin::name).thenComparing(Builtin::order))
                .toList();
    }

    public static List<Builtin> named(String name) {
        return find(GROUPS.stream(), name::equals);
    }

    public static List<String> names() {
        return find(GROUPS.stream(), name -> true).stream()
                .map(Builtin::name)
                .distinct()
                .toList();
    }

    /** A Markdown table for each group. */
    public static String manual() {
        StringBuilder page = new StringBuilder();
        for (Class<?> group : GROUPS) {
            page.append("\n## ")
                    .append(group.getAnnotation(Ctl.class).value())
                    .append("\n\n| Function | Gives |\n| --- | --- |\n");
            for (Builtin function : find(Stream.of(group), name -> true)) {
                page.append("| `")
                        .append(function)
                        .append("` | ")
                        .append(function.description())
                        .append(" |\n");
            }
        }
        return page.toString();
    }
}
