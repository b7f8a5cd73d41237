package dev.tenon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.spec.ColumnType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of file formats share: a folder, and shorthand for moving tables through files in it. */
abstract class Folder {
    @TempDir
    Path folder;

    /** In the text, " / " ends a line and a single quote is a double one. */
    String write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), Fixtures.lines(text).replace('\'', '"'));
        return name;
    }

    Input in(String name) {
        return Input.of(folder + "/" + name);
    }

    Output out(String name) {
        return Output.of(folder + "/" + name);
    }

    /** Returns the notes. */
    String convert(String from, String to) {
        return String.join("\n", Tenon.convert(in(from)).writeTo(out(to)).notes());
    }

    String csv(String name) {
        return text(Tenon.convert(in(name))::writeTo, "csv");
    }

    String json(String name) {
        return text(Tenon.convert(in(name))::writeTo, "jsonl");
    }

    static String text(Consumer<Output> run, String format) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        run.accept(Output.of(bytes, "out." + format));
        return bytes.toString(UTF_8).stripTrailing().replace("\n", " / ").replace('"', '\'');
    }

    List<ColumnType> types(String name) {
        Table table = Tenon.read(in(name));
        return table.columns().stream().map(table::type).toList();
    }

    /** Runs statements in DuckDB, or in a SQLite file, and returns the last one's rows. An at sign is the folder. */
    String sql(String database, String... statements) throws SQLException {
        StringJoiner rows = new StringJoiner(" / ");
        try (Connection connection = DriverManager.getConnection(
                        database.isEmpty() ? "jdbc:duckdb:" : "jdbc:sqlite:" + folder.resolve(database));
                Statement statement = connection.createStatement()) {
            for (String text : statements) {
                if (statement.execute(text.replace("@", folder + "/"))) {
                    ResultSet result = statement.getResultSet();
                    while (result.next()) {
                        StringJoiner row = new StringJoiner(",");
                        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                            row.add(result.getString(column));
                        }
                        rows.add(row.toString());
                    }
                }
            }
        }
        return rows.toString();
    }

    /** Runs one of GDAL's programs in the folder. The test is skipped without GDAL, unless {@code -Dgdal=required}. */
    String gdal(String... command) throws IOException {
        Process process;
        try {
            process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            assumeTrue("required".equals(System.getProperty("gdal")), "GDAL is not installed");
            throw e;
        }
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(printed).isZero();
        return printed;
    }

    void zip(String name, Map<String, String> entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
    }
}
