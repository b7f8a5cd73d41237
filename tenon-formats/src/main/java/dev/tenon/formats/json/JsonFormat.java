package dev.tenon.formats.json;

import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.core.table.Source;
import dev.tenon.formats.CollectingSink;
import dev.tenon.formats.ColumnRules;
import dev.tenon.formats.Format;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.Losses;
import dev.tenon.formats.Options;
import dev.tenon.formats.Outlet;
import java.nio.charset.Charset;

/** The JSON formats. They differ in how they are written; any of them reads an array or a sequence of records. */
public final class JsonFormat implements Format {
    public static final Format LINES = new JsonFormat("jsonl", false, new Frame("", "", "", ""));
    public static final Format ARRAY = new JsonFormat("json", false, new Frame("[\n", "", ",\n", "\n]\n"));
    public static final Format FEATURE_COLLECTION =
            new JsonFormat("geojson", true, new Frame("\"features\":[\n", "", ",\n", "\n]}\n"));
    public static final Format FEATURE_LINES = new JsonFormat("geojsonl", true, new Frame("", "", "", ""));
    public static final Format FEATURE_SEQUENCE = new JsonFormat("geojsons", true, new Frame("", "\u001e", "", ""));

    /** The text around records. In a sequence each ends its line, so that it is whole as soon as it is written. */
    record Frame(String start, String beforeEach, String between, String end) {
        boolean isSequence() {
            return start.isEmpty();
        }
    }

    private final String name;
    private final boolean hasFeatures;
    private final Frame frame;

    private JsonFormat(String name, boolean hasFeatures, Frame frame) {
        this.name = name;
        this.hasFeatures = hasFeatures;
        this.frame = frame;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isSparse() {
        return true;
    }

    @Override
    public Source read(Inlet given, Options options) {
        Charset charset = options.charset("encoding");
        String records = options.text("records");
        ColumnRules rules = new ColumnRules(given, options, !hasFeatures);
        options.refuseUnknown();
        JsonFile file = new JsonFile(given.inPasses(2), charset);
        Layout layout = Layout.find(file, hasFeatures, this == LINES, records);
        return new FirstPass(file, layout).run(rules, frame.isSequence());
    }

    @Override
    public Sink write(Outlet outlet, Schema schema, Options options) {
        Losses losses = new Losses(outlet, options);
        options.refuseUnknown();
        if (!hasFeatures) {
            return new JsonSink(
                    outlet,
                    schema,
                    losses,
                    frame,
                    () -> new ObjectWriter(schema, schema.allColumns(), losses)::addRecord);
        }
        return CollectingSink.ifNeeded(
                outlet,
                schema,
                losses,
                single -> new JsonSink(
                        outlet,
                        single,
                        losses,
                        FeatureWriter.frame(frame, single, losses),
                        () -> new FeatureWriter(single, losses)::addFeature));
    }
}
