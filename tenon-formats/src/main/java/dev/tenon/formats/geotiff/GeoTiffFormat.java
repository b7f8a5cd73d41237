package dev.tenon.formats.geotiff;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.geometry.Raster;
import dev.tenon.core.json.JsonText;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.Field;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.core.table.Source;
import dev.tenon.core.table.Spatial;
import dev.tenon.core.table.Tagged;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.core.value.Kind;
import dev.tenon.formats.Blocks;
import dev.tenon.formats.ColumnRules;
import dev.tenon.formats.Format;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.Options;
import dev.tenon.formats.Outlet;
import dev.tenon.formats.Spool;
import dev.tenon.formats.SpooledSource;
import dev.tenon.spec.ColumnType;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file is one row: its name, and its raster. The cells are read once, for a digest that tells rasters apart. */
public final class GeoTiffFormat implements Format {
    public static final Format INSTANCE = new GeoTiffFormat();

    private static final Pattern METADATA_ITEM =
            Pattern.compile("<Item name=\"([^\"]*)\"(?:[^>]*? sample=\"(\\d+)\")?[^>]*>([^<]*)</Item>");

    private GeoTiffFormat() {}

    @Override
    public String name() {
        return "tif";
    }

    @Override
    public String nameForResults() {
        return "gpkg";
    }

    @Override
    public Source read(Inlet inlet, Options options) {
        ColumnRules rules = new ColumnRules(inlet, options, false);
        options.refuseUnknown();
        try (Blocks file = new Blocks(inlet.file())) {
            Directory tags = new Directory(file);
            Georeference place = new Georeference(tags, inlet.path());
            CellGrid cells = new CellGrid(file, tags);
            Bytes raster = new Bytes();
            String properties = "{" + cells.properties() + ",\"transform\":" + Arrays.toString(place.transform) + "}";
            Raster.add(
                    place.footprint(cells.width, cells.height),
                    "{\"properties\":" + properties + ",\"cells\":\"" + cells.digest() + "\",\"traits\":" + traits(tags)
                            + "}",
                    raster);
            Bytes row = new Bytes();
            Tagged.add(
                    Kind.TEXT,
                    Span.of(new File(
                                    inlet.path() == null
                                            ? inlet.name()
                                            : inlet.path().toString())
                            .getName()),
                    row);
            row.add(Cells.SEPARATOR);
            Tagged.add(Kind.RASTER, new Span().set(raster), row);
            Field geometry = Field.tagged("geometry", ColumnType.GEOMETRY)
                    .asGeometry(new Spatial(new GeoKeys(tags).crs(), false, true));
            Schema schema = rules.schema(
                    List.of(Field.tagged("name", ColumnType.TEXT).withRole(Field.Role.FILE_NAME), geometry));
            Spool spool = new Spool(inlet.context().execution());
            spool.add(1, new Span().set(row));
            inlet.context().progress().accept(Math.max(0, inlet.storedBytes()));
            return new SpooledSource(inlet, schema, spool, inlet.name() + ", row ", 0);
        } catch (IOException e) {
            throw inlet.failure(e);
        } catch (Malformed e) {
            throw e.at(inlet.name());
        }
    }

    private static String traits(Directory tags) throws IOException {
        Map<String, String> traits = new TreeMap<>();
        for (Tag tag :
                List.of(Tag.DOCUMENT_NAME, Tag.DESCRIPTION, Tag.SOFTWARE, Tag.DATE_TIME, Tag.ARTIST, Tag.COPYRIGHT)) {
            if (tags.has(tag)) {
                traits.put(Phrases.keyword(tag), tags.text(tag));
            }
        }
        for (Matcher item = METADATA_ITEM.matcher(tags.text(Tag.GDAL_METADATA)); item.find(); ) {
            traits.put((item.group(2) == null ? "" : "sample " + item.group(2) + " ") + item.group(1), item.group(3));
        }
        StringJoiner json = new StringJoiner(",", "{", "}");
        traits.forEach((name, value) -> json.add(JsonText.quote(name) + ":" + JsonText.quote(value)));
        return json.toString();
    }

    @Override
    public Sink write(Outlet outlet, Schema schema, Options options) {
        throw Failures.badOption("Cannot write " + outlet.name()
                + ": Tenon reads GeoTIFF, but does not write it. Choose another format.");
    }
}
