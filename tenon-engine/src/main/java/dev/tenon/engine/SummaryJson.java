package dev.tenon.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.core.text.Failures;
import dev.tenon.result.JoinSummary;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Writes a summary as {@code --summary} gives it. */
public final class SummaryJson {
    private SummaryJson() {}

    public static void write(JoinSummary summary, OutputStream out, String name) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(new Indented(), text)) {
            json.writeStartObject();
            json.writeNumberProperty("left_rows", summary.leftRows());
            json.writeNumberProperty("right_rows", summary.rightRows());
            json.writeNumberProperty("output_rows", summary.outputRows());
            json.writeNumberProperty("matched_pairs", summary.matchedPairs());
            json.writeNumberProperty("unmatched_left", summary.unmatchedLeft());
            json.writeNumberProperty("unmatched_right", summary.unmatchedRight());
            json.writeNumberProperty("rejected", summary.rejected());
            json.writeNumberProperty("skipped_rows", summary.skippedRows());
            writeList(json, "warnings", summary.warnings());
            writeList(json, "hints", summary.hints());
            writeList(json, "notes", summary.notes());
            json.writeEndObject();
        }
        try {
            out.write((text + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw Failures.io("write " + name, e);
        }
    }

    private static void writeList(JsonGenerator json, String name, List<String> sentences) {
        json.writeArrayPropertyStart(name);
        sentences.forEach(json::writeString);
        json.writeEndArray();
    }

    private static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            Separators separators = Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator("");
            DefaultIndenter lines = new DefaultIndenter("  ", "\n");
            return new DefaultPrettyPrinter(separators).withArrayIndenter(lines).withObjectIndenter(lines);
        }
    }
}
