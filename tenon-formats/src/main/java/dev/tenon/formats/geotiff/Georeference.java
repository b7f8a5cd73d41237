package dev.tenon.formats.geotiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.geometry.Dimensions;
import dev.tenon.core.geometry.GeometryType;
import dev.tenon.core.geometry.WkbWriter;
import dev.tenon.core.text.Malformed;
import dev.tenon.formats.FileKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a raster lies: by its tags, by a world file beside it, or else in pixels. */
final class Georeference {
    /** X of the corner, its steps by column and by row, and then the same for Y. */
    final double[] transform;

    Georeference(Directory tags, @Nullable Path path) throws IOException {
        double[] matrix = tags.numbers(Tag.TRANSFORMATION);
        double[] scale = tags.numbers(Tag.PIXEL_SCALE);
        double[] tie = tags.numbers(Tag.TIE_POINTS);
        Path world = path == null ? null : path.resolveSibling(FileKind.stem(path.toString()) + ".tfw");
        boolean namesCentres = new GeoKeys(tags).pixelIsPoint();
        if (scale.length >= 2 && tie.length >= 6) {
            transform =
                    new double[] {tie[3] - tie[0] * scale[0], scale[0], 0, tie[4] + tie[1] * scale[1], 0, -scale[1]};
        } else if (matrix.length == 16) {
            transform = new double[] {matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]};
        } else if (world != null && Files.isRegularFile(world) && Files.size(world) < 1 << 12) {
            transform =
                    fromWorldFile(Files.readString(world, ISO_8859_1).strip().split("\\s+", -1));
            namesCentres = true;
        } else {
            transform = new double[] {0, 1, 0, 0, 0, 1};
            namesCentres = false;
        }
        if (namesCentres) {
            transform[0] -= (transform[1] + transform[2]) / 2;
            transform[3] -= (transform[4] + transform[5]) / 2;
        }
    }

    private static double[] fromWorldFile(String[] lines) {
        try {
            return IntStream.of(4, 0, 2, 5, 1, 3)
                    .mapToDouble(line -> Double.parseDouble(line < lines.length ? lines[line] : ""))
                    .toArray();
        } catch (NumberFormatException e) {
            throw new Malformed("the .tfw beside it is not six numbers");
        }
    }

    Bytes footprint(int width, int height) {
        Bytes wkb = new Bytes();
        WkbWriter out = new WkbWriter(wkb);
        out.header(GeometryType.POLYGON, Dimensions.XY);
        out.count(1);
        out.count(5);
        for (int[] corner : new int[][] {{0, 0}, {0, height}, {width, height}, {width, 0}, {0, 0}}) {
            out.ordinate(transform[0] + corner[0] * transform[1] + corner[1] * transform[2]);
            out.ordinate(transform[3] + corner[0] * transform[4] + corner[1] * transform[5]);
        }
        return wkb;
    }
}
