package dev.tenon.formats.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.core.crs.Crs;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.Outlet;
import dev.tenon.formats.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a layer goes. It is first written to a file of its own. That becomes the target if there is none, and is else
 * copied into it in one transaction, which leaves the other layers alone.
 */
final class LayerTarget {
    private static final int FIRST_FREE_SYSTEM = 100_000;

    final Catalogue catalogue;
    final String layer;
    final Path file;
    private final Outlet outlet;
    private final @Nullable TextOutput stream;
    private final @Nullable Path existing;

    LayerTarget(Outlet outlet, Catalogue catalogue, String layer) {
        this.outlet = outlet;
        this.catalogue = catalogue;
        this.layer = layer;
        Path path = outlet.isPlainFile() ? outlet.path() : null;
        stream = path == null ? new TextOutput(outlet, UTF_8, false) : null;
        file = path == null
                ? outlet.workspace().folders().get().resolve("layer")
                : outlet.staging().addLayer(path, layer, this::merge);
        existing = path != null && path.toFile().length() > 0 ? path : null;
        if (existing != null) {
            checkExisting(existing);
        }
    }

    private void checkExisting(Path target) {
        try (Database database = Database.read(target)) {
            if (Catalogue.of(database) != catalogue) {
                throw new Malformed(catalogue == Catalogue.PLAIN ? "it is a GeoPackage" : "it is no GeoPackage");
            }
            if (!database.rows("SELECT 1 FROM sqlite_master WHERE type = 'index' AND name = ? COLLATE NOCASE", layer)
                    .isEmpty()) {
                throw Failures.badOption(outlet.name() + " has an index named " + Phrases.quote(layer)
                        + ". Name another layer with ?layer=.");
            }
        } catch (Malformed e) {
            throw Failures.badOption(
                    "Cannot add a layer to " + outlet.name() + ": " + e.problem() + ". Write to another file.");
        } catch (SQLException e) {
            throw outlet.failure(Database.reason(e));
        } catch (IOException e) {
            throw outlet.failure(e);
        }
    }

    /** The CRS's own code, unless the target uses that for another. Any other id comes from its text, so that two agree. */
    int systemId(@Nullable Crs crs) throws SQLException, IOException {
        if (crs == null) {
            return Catalogue.NO_SYSTEM;
        }
        String code = crs.code();
        int other = FIRST_FREE_SYSTEM + Math.floorMod(crs.text().hashCode(), 1_000_000_000);
        int id = code != null && code.matches("EPSG:\\d{1,9}")
                ? Integer.parseInt(code.substring("EPSG:".length()))
                : other;
        if (existing == null) {
            return id;
        }
        try (Database database = Database.read(existing)) {
            Crs taken = catalogue.system(database, String.valueOf(id));
            return taken == null || taken.sameAs(crs) ? id : other;
        }
    }

    /** Call once the file is complete. */
    void finish() throws IOException {
        if (stream != null) {
            Files.copy(file, stream.asStream());
            stream.finish();
        }
    }

    private void merge(Path staged, Path target) {
        // Closing the connection takes back a transaction that failed.
        try (Database database = Database.edit(target)) {
            database.run("ATTACH ? AS staged", staged.toUri() + "?immutable=1");
            database.run("BEGIN IMMEDIATE");
            catalogue.drop(database, layer);
            List<List<String>> objects = database.rows(
                    "SELECT type, name, sql FROM staged.sqlite_master WHERE sql NOT NULL AND name NOT LIKE 'sqlite%' ORDER BY rowid");
            for (List<String> object : objects) {
                if (database.rows("SELECT 1 FROM main.sqlite_master WHERE name = ? COLLATE NOCASE", object.get(1))
                        .isEmpty()) {
                    database.run(object.get(2));
                }
                if (object.get(0).equals("table") && !object.get(2).startsWith("CREATE VIRTUAL")) {
                    copyRows(database, object.get(1));
                }
            }
            database.run("COMMIT");
        } catch (SQLException e) {
            rollBack(target, e);
            throw outlet.failure(Database.reason(e));
        }
    }

    /** After a failed write, SQLite leaves the rolling back to whoever reads the file next. */
    private static void rollBack(Path target, SQLException failure) {
        try (Database database = Database.read(target)) {
            database.rows("SELECT count(*) FROM sqlite_master");
        } catch (SQLException | IOException e) {
            failure.addSuppressed(e);
        }
    }

    private void copyRows(Database database, String table) throws SQLException {
        String columns = database.strings("SELECT name FROM pragma_table_info(?, 'staged')", table).stream()
                .map(Database::quote)
                .collect(Collectors.joining(", "));
        String into = columns;
        if (table.equals(catalogue.systemsTable) && database.hasColumn(table, "definition_12_063")) {
            into += ", definition_12_063";
            columns += ", 'undefined'";
        }
        // A new index has an empty root, and the target may have the CRS already.
        String onConflict =
                table.equals(catalogue.systemsTable) ? "OR IGNORE" : table.startsWith("rtree_") ? "OR REPLACE" : "";
        if (table.equals("gpkg_contents")) {
            columns = columns.replace(
                    "\"identifier\"",
                    "iif(identifier IN (SELECT identifier FROM main.gpkg_contents), NULL, identifier)");
        }
        database.run("INSERT " + onConflict + " INTO main." + Database.quote(table) + " (" + into + ") SELECT "
                + columns + " FROM staged." + Database.quote(table));
    }
}
