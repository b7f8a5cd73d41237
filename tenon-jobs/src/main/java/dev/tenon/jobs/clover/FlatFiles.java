package dev.tenon.jobs.clover;

import dev.tenon.core.text.Markup;
import dev.tenon.core.text.Phrases;
import dev.tenon.jobs.Draft;
import dev.tenon.jobs.Parameters;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A graph's readers and writers of delimited files, and its metadata, in Tenon's terms. */
final class FlatFiles {
    private static final Set<String> CARRIED = Set.of(
            "id",
            "type",
            "fileURL",
            "charset",
            "skipRows",
            "quotedStrings",
            "outputFieldNames",
            "enabled",
            "makeDirs",
            "verbose");

    private final Graph graph;
    private final Draft draft;

    FlatFiles(Graph graph, Draft draft) {
        this.graph = graph;
        this.draft = draft;
    }

    /** Null if the node is no reader or writer of one delimited file. */
    @Nullable
    String location(Markup node, @Nullable Markup record) {
        String type = node.attribute("type", "");
        String url = graph.setting(node, "fileURL").replaceFirst(";$", "");
        String delimiter =
                record == null ? "," : graph.setting(record, "fieldDelimiter").replace("\\t", "\t");
        if (!type.matches("(FLAT_FILE|DATA)_(READ|WRIT)ER")
                || url.isEmpty()
                || url.matches(".*(\\w\\w:|[;#$]).*")
                || delimiter.length() != 1
                || (record != null && !record.attribute("type", "delimited").equals("delimited"))) {
            return null;
        }
        node.attributes().forEach((name, value) -> {
            if (!CARRIED.contains(name) && !name.matches("gui.*|debug.*") && !value.equals("false")) {
                draft.omit(node.attribute("id", "") + "'s " + name + " " + Phrases.quote(value) + ".");
            }
        });
        StringJoiner options = new StringJoiner("&", "?", "").setEmptyValue("");
        if (!url.matches("(?i).*\\.csv")) {
            options.add("format=csv");
        }
        options.add("delimiter=" + (delimiter.equals("\t") ? "tab" : delimiter.equals(" ") ? "space" : delimiter));
        if (!graph.setting(node, "charset").matches("(?i)|UTF-8")) {
            options.add("encoding=" + graph.setting(node, "charset"));
        }
        String header = type.endsWith("READER")
                ? header(node, record)
                : graph.setting(node, "outputFieldNames").equals("true") ? "" : "header=false";
        return draft.path(graph.project, url) + (header.isEmpty() ? options : options.add(header));
    }

    /** The last of the rows that a reader skips is taken for the header. */
    private String header(Markup reader, @Nullable Markup record) {
        String rows = graph.setting(reader, "skipRows") + graph.setting(reader, "skipSourceRows");
        rows = rows.isEmpty() && record != null ? graph.setting(record, "skipSourceRows") : rows;
        int skipped = rows.matches("\\d{1,9}") ? Integer.parseInt(rows) : 0;
        return skipped == 0 ? "header=false" : "skip=" + (skipped - 1);
    }

    /** As {@code --out-schema} takes them. */
    String columns(Markup record) {
        StringJoiner columns = new StringJoiner(",");
        for (Markup field : record.all("Field")) {
            String type = field.attribute("type", "string");
            String format = graph.setting(field, "format").replaceFirst("^(java|joda):", "");
            boolean takesFormat = type.equals("date") && format.matches("[^():]*(:[ms][^():]*)*");
            String container = field.attribute("containerType", "");
            columns.add(field.attribute("name", "") + ":"
                    + (container.equals("list")
                            ? type + "[]"
                            : container.equals("map")
                                    ? "map[string," + type + "]"
                                    : type.equals("decimal")
                                            ? "decimal(" + field.attribute("length", "12") + ","
                                                    + field.attribute("scale", "2") + ")"
                                            : takesFormat
                                                    ? "date(" + (format.isEmpty() ? "yyyy-MM-dd HH:mm:ss" : format)
                                                            + ")"
                                                    : type));
            for (String attribute :
                    List.of("format", "default", "nullable", "auto_filling", "locale", "timeZone", "nullValue")) {
                if (!field.attribute(attribute, "").matches("|true") && !(attribute.equals("format") && takesFormat)) {
                    draft.omit("The " + attribute + " of the field "
                            + Phrases.quote(record.attribute("name", "") + "." + field.attribute("name", "")) + ".");
                }
            }
        }
        return Parameters.escape(columns.toString());
    }
}
