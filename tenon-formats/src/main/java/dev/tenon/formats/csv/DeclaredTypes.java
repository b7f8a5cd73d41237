package dev.tenon.formats.csv;

import dev.tenon.core.table.Field;
import dev.tenon.core.table.Schema;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.core.text.Suggestions;
import dev.tenon.spec.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the option {@code types=a:integer,b:decimal}. */
final class DeclaredTypes {
    private static final Map<String, ColumnType> OTHER_NAMES = Map.of(
            "string", ColumnType.TEXT,
            "int", ColumnType.INTEGER,
            "long", ColumnType.INTEGER,
            "number", ColumnType.FLOAT,
            "double", ColumnType.FLOAT,
            "datetime", ColumnType.TIMESTAMP,
            "time", ColumnType.TIMESTAMP);

    private static final List<ColumnType> TYPES = List.of(
            ColumnType.TEXT,
            ColumnType.BOOLEAN,
            ColumnType.INTEGER,
            ColumnType.DECIMAL,
            ColumnType.FLOAT,
            ColumnType.DATE,
            ColumnType.TIMESTAMP);

    private DeclaredTypes() {}

    static List<String> columnNames(@Nullable String declarations) {
        return declarations == null
                ? List.of()
                : List.of(withoutSizes(declarations).split(":[^:,]*(,|$)", -1));
    }

    /** A decimal is read whole, whatever size it is given. */
    private static String withoutSizes(String declarations) {
        return declarations.replaceAll("(?i)(:decimal)\\(\\d+(, ?\\d+)?\\)", "$1");
    }

    static Schema apply(String declarations, Schema untyped) {
        List<Field> fields = new ArrayList<>(untyped.fields());
        for (String declaration : withoutSizes(declarations).split(",", -1)) {
            int colon = declaration.lastIndexOf(':');
            if (colon < 0) {
                throw Failures.badOption(untyped.table() + ": types= takes COLUMN:TYPE, as in types=id:integer, not "
                        + Phrases.quote(declaration) + ".");
            }
            int column = untyped.require(declaration.substring(0, colon));
            fields.set(column, fields.get(column).typed(type(declaration.substring(colon + 1), untyped)));
        }
        return new Schema(untyped.table(), fields);
    }

    private static ColumnType type(String typed, Schema schema) {
        Map<String, ColumnType> types = new LinkedHashMap<>();
        for (ColumnType type : TYPES) {
            types.put(Phrases.keyword(type), type);
        }
        String name = typed.strip().toLowerCase(Locale.ROOT);
        ColumnType type = types.getOrDefault(name, OTHER_NAMES.get(name));
        if (type == null) {
            throw Failures.badOption(schema.table() + ": there is no type " + Phrases.quote(typed) + ". "
                    + Suggestions.offer(name, List.copyOf(types.keySet()), "The types are"));
        }
        return type;
    }
}
