package dev.tenon.engine.stream;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.feed.Connector;
import dev.tenon.core.feed.Publisher;
import dev.tenon.core.stream.ResultSink;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.Schema;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.engine.FileOutput;
import dev.tenon.engine.Location;
import dev.tenon.engine.OutputDefinition;
import dev.tenon.engine.Outputs;
import dev.tenon.engine.Run;
import dev.tenon.formats.Compression;
import dev.tenon.formats.FileKind;
import dev.tenon.formats.Options;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One output of a stream. Topics, pipes, and files of lines are written as the run goes. Any other file is whole only
 * at its end, and so is put in place then.
 */
final class Destination implements ResultSink, AutoCloseable {
    private static final Set<String> LINE_FORMATS = Set.of("csv", "tsv", "jsonl", "geojsonl", "geojsons");

    private final Run run;
    private final RowWriter writer;
    private final String name;
    private @Nullable Path path;
    private @Nullable FileChannel file;
    private boolean hasHeader;
    private IntFunction<byte @Nullable []> keys = row -> null;
    private int row;

    /** @param usualFormat for a pipe whose name gives none */
    Destination(OutputDefinition output, String usualFormat, Run run, Brokers brokers, boolean hasState) {
        this.run = run;
        if (!(output instanceof FileOutput target)) {
            name = "a table";
            writer = new RowWriter(true, schema -> run.open(output, schema));
            refuseState(hasState);
            return;
        }
        Location location = target.location();
        name = Phrases.printable(location.path());
        if (location.isTopic()) {
            writer = topic(location, brokers);
            return;
        }
        boolean isPipe = target.stream() != null || Outputs.isWrittenDirectly(location.path());
        Location named = isPipe && location.statedKind() == null ? location.with("format", usualFormat) : location;
        FileKind kind = named.kind(isPipe);
        if (!LINE_FORMATS.contains(kind.format().name()) || kind.compression() != Compression.NONE) {
            writer = new RowWriter(true, schema -> run.open(new FileOutput(named, target.stream()), schema));
            refuseState(hasState);
            return;
        }
        path = isPipe ? null : run.outputs().claimInPlace(location.path());
        OutputStream pipe = !isPipe || target.stream() != null
                ? target.stream()
                : run.outputs().open(location.path());
        writer = lines(
                named.with("format", kind.format().name()),
                kind.format().isUntyped(),
                () -> pipe != null ? pipe : Channels.newOutputStream(requireNonNull(file)));
    }

    private void refuseState(boolean hasState) {
        if (hasState) {
            throw Failures.badOption("With --state, an output must be a topic, or a plain CSV or JSON Lines file. "
                    + name + " is neither.");
        }
    }

    private RowWriter topic(Location location, Brokers brokers) {
        Options options = location.newOptions(name);
        Connector.Topic topic = brokers.topic(location, options);
        Publisher publisher = brokers.publisher(topic);
        OutputStream messages = new LineSplitter(line ->
                publisher.send(topic.topic(), keys.apply(row++), Arrays.copyOfRange(line.data, line.from, line.to)));
        return lines(location.without("config").with("format", "jsonl"), false, () -> messages);
    }

    private RowWriter lines(Location location, boolean isCsv, Supplier<OutputStream> stream) {
        // A wrong option must not wait for the first result.
        new FileOutput(location, OutputStream.nullOutputStream()).open(run, new Schema("", List.of()));
        return new RowWriter(
                isCsv,
                schema -> run.open(
                        new FileOutput(isCsv && hasHeader ? location.with("header", "false") : location, stream.get()),
                        schema));
    }

    /** Opens its file, if it has one, and cuts that back to the length that a checkpoint gives, or else to nothing. */
    void start(long length) {
        if (path == null) {
            return;
        }
        try {
            if (path.toFile().length() < length) {
                throw new TenonException(
                        ErrorCode.BAD_CHECKPOINT,
                        name
                                + " is shorter than the checkpoint left it. Put it back, or start afresh with another --state.");
            }
            file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE)
                    .truncate(length)
                    .position(length);
            hasHeader = length > 0;
        } catch (IOException e) {
            throw Failures.io("write " + name, e);
        }
    }

    @Override
    public boolean hasFixedColumns() {
        return writer.hasFixedColumns();
    }

    @Override
    public void write(Schema schema, Batch rows, IntFunction<byte @Nullable []> rowKeys) {
        keys = rowKeys;
        row = 0;
        writer.write(schema, rows, rowKeys);
    }

    /** Makes its file safe from a crash, and returns its length. */
    long sync() {
        try {
            if (file != null) {
                file.force(false);
            }
            return file == null ? 0 : file.position();
        } catch (IOException e) {
            throw Failures.io("write " + name, e);
        }
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw Failures.io("write " + name, e);
        }
    }
}
