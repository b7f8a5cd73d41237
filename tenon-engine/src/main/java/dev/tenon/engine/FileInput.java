package dev.tenon.engine;

import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Source;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.Compression;
import dev.tenon.formats.FileKind;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.ReadContext;
import java.io.FileInputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An input in the file system: a file, a pipe, standard input, or a folder or glob of like files. */
public record FileInput(Location location) implements InputDefinition, Serializable {
    @Override
    public Source open(Run run, ReadContext.Purpose purpose) {
        if (location.isStandardStream()) {
            run.claimStandardInput();
            run.outputs().protect(Path.of("/dev/stdin"), "standard input");
            return new StreamInput(location, System.in).open(run, purpose);
        }
        Path path = Location.toPath(location.path());
        if (!FileSet.isSeveral(path)) {
            return prepare(path, Map.of(), run, purpose).opener().get();
        }
        FileSet files = FileSet.of(path, location);
        List<ConcatSource.Part> parts = new ArrayList<>();
        long bytes = 0;
        for (Path file : files.files()) {
            parts.add(prepare(file, files.partitionOf(file), run, purpose));
            bytes += Compression.ofFileName(file.toString())
                    .estimateUnpacked(file.toFile().length());
        }
        return new ConcatSource(location, parts, bytes, files.notes());
    }

    /** One of an input's files, which can be read on any machine that sees it. */
    public record Piece(
            FileInput whole,
            String file,
            Map<String, @Nullable String> partition,
            Schema schema,
            @Nullable List<String> partitionNames)
            implements Serializable {
        public Source open(Run run, ReadContext.Purpose purpose) {
            ConcatSource.Part part = whole.prepare(Path.of(file), partition, run, purpose);
            return partitionNames == null
                    ? part.opener().get()
                    : new ConcatSource(whole.location, part, schema, partitionNames);
        }
    }

    /** Its files, given what {@link #open} gave. */
    public List<Piece> pieces(Source opened) {
        Path path = Location.toPath(location.path());
        if (!(opened instanceof ConcatSource several)) {
            return List.of(new Piece(this, path.toAbsolutePath().toString(), Map.of(), opened.schema(), null));
        }
        FileSet files = FileSet.of(path, location);
        return files.files().stream()
                .map(file -> new Piece(
                        this,
                        file.toAbsolutePath().toString(),
                        files.partitionOf(file),
                        opened.schema(),
                        several.partitionNames()))
                .toList();
    }

    /** Checks the file and tells the run of it, but leaves opening it for later. */
    private ConcatSource.Part prepare(
            Path file, Map<String, @Nullable String> partition, Run run, ReadContext.Purpose purpose) {
        String name = Phrases.printable(file.toString());
        run.outputs().protect(file, name);
        if (!Files.exists(file)) {
            throw Failures.io("read " + name, new NoSuchFileException(name));
        }
        boolean isPipe = !Files.isRegularFile(file);
        FileKind kind = location.at(file).kind(isPipe);
        long size = isPipe ? Source.UNKNOWN_SIZE : file.toFile().length();
        run.expect(kind.format(), size);
        // A channel reads faster, but fails on a pipe when it is asked what is available.
        Inlet.Opener opener = () -> isPipe ? new FileInputStream(file.toFile()) : Files.newInputStream(file);
        Inlet inlet = new Inlet(
                name, location.toString(), isPipe ? null : file, opener, kind.compression(), run.readContext(purpose));
        return new ConcatSource.Part(
                kind.format(), partition, () -> run.own(kind.format().read(inlet, location.newOptions(name))));
    }

    @Override
    public InputDefinition with(String option, String value) {
        return new FileInput(location.with(option, value));
    }

    @Override
    public String name() {
        return location.path();
    }
}
