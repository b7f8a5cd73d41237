package dev.tenon.formats.shapefile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.core.text.Failures;
import dev.tenon.formats.Outlet;
import dev.tenon.formats.TextOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** Where a Shapefile's files are written: beside their targets, or in a temporary folder from which they are zipped. */
final class StagedFamily {
    /** Indexes that other programs made, which would be wrong for the new shapes. */
    private static final List<String> INDEXES = List.of("qix", "sbn", "sbx", "qpj");

    private final Outlet outlet;
    private final @Nullable TextOutput zip;
    private final Map<String, Path> files = new LinkedHashMap<>();

    StagedFamily(Outlet outlet, boolean zipped) {
        this.outlet = outlet;
        if (!zipped && !outlet.isPlainFile()) {
            throw Failures.badOption("Cannot write " + outlet.name()
                    + ": a Shapefile is several files. Name a .shp file, or write a zip.");
        }
        zip = zipped ? new TextOutput(outlet, UTF_8, false) : null;
        file("shp");
    }

    Path file(String extension) {
        return files.computeIfAbsent(extension, absent -> {
            if (zip != null) {
                return (files.isEmpty()
                                ? outlet.workspace().folders().get().resolve("shp")
                                : requireNonNull(files.get("shp")))
                        .resolveSibling(extension);
            }
            Path target = requireNonNull(outlet.path());
            return outlet.staging()
                    .replace(
                            extension.equals("shp")
                                    ? target
                                    : FileFamily.spellings(target, extension).get(0));
        });
    }

    /** Call once the files are complete. */
    void finish() throws IOException {
        if (zip == null) {
            for (String extension : Stream.concat(FileFamily.EXTENSIONS.stream(), INDEXES.stream())
                    .filter(stale -> !files.containsKey(stale))
                    .toList()) {
                FileFamily.spellings(requireNonNull(outlet.path()), extension).stream()
                        .filter(Files::exists)
                        .findFirst()
                        .ifPresent(outlet.staging()::remove);
            }
            return;
        }
        try (ZipOutputStream entries = new ZipOutputStream(new BufferedOutputStream(zip.asStream(), 64 << 10))) {
            entries.setLevel(3);
            for (Map.Entry<String, Path> file : files.entrySet()) {
                entries.putNextEntry(new ZipEntry(outlet.stem() + "." + file.getKey()));
                Files.copy(file.getValue(), entries);
            }
        }
        zip.finish();
    }
}
