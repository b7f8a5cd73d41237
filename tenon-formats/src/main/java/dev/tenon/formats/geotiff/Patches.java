package dev.tenon.formats.geotiff;

import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.Blocks;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A raster in square patches of cells, with a digest of each, row by row.
 *
 * @param side of a patch, in cells
 */
public record Patches(int width, int height, int side, int across, long[] digests) {
    public static Patches of(Path file, int mostAcross) {
        try (Blocks blocks = new Blocks(file)) {
            return new CellGrid(blocks, new Directory(blocks)).patches(mostAcross);
        } catch (IOException e) {
            throw Failures.io("read " + Phrases.printable(file.toString()), e);
        } catch (Malformed e) {
            throw e.at(Phrases.printable(file.toString()));
        }
    }
}
