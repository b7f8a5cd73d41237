package dev.tenon.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes the input files from fixed seeds. The tables x, small, medium and big have the shape of db-benchmark's join
 * data at 10M rows: three keys of 10, 10k and 10M values, each also as text, with 90% of the values on both sides.
 */
final class DataSets {
    private static final int ROWS = 10_000_000;
    private static final String[] WORDS = {
        "oak", "birch", "plane", "chisel", "mortise", "dowel", "grain", "joint", "timber", "lathe", "veneer", "rasp",
        "Größe", "façade", "niño", "smörgås", "дерево", "木工", "ξύλο", "naïve"
    };

    interface RowWriter {
        void write(int row, StringBuilder line);
    }

    private final Path folder;

    DataSets(Path folder) {
        this.folder = folder;
    }

    /** The named table's file, made if it is not there yet. */
    Path file(String name) throws IOException {
        Path file = folder.resolve(name + ".csv");
        if (!Files.exists(file)) {
            System.err.println("Making " + file);
            Path partial = folder.resolve(name + ".partial");
            try (Writer out = Files.newBufferedWriter(partial)) {
                generate(name, out, new SplittableRandom(name.hashCode()));
            }
            Files.move(partial, file);
        }
        return file;
    }

    /** The same table in any format. DuckDB converts it, so that the file is not one that suits Tenon. */
    Path file(String name, String format) throws IOException {
        Path csv = file(name);
        Path file = folder.resolve(name + "." + format);
        if (!Files.exists(file)) {
            Path partial = folder.resolve("partial." + format);
            Measurement.run(Commands.java(DuckDbRun.class, DuckDbRun.copy(csv, partial)));
            Files.move(partial, file);
        }
        return file;
    }

    private static void generate(String name, Writer out, SplittableRandom random) throws IOException {
        String[] parts = (name + "-").split("-", -1);
        switch (parts[0].matches("accounts|shapes") ? parts[0] : name) {
            case "accounts" -> Revisions.accounts(out, parts[1], random);
            case "shapes" -> Revisions.shapes(out, parts[1], Integer.parseInt(parts[2]), random);
            case "trades" -> Ranges.events(out, "symbol,traded,price", ROWS, random);
            case "quotes" -> Ranges.events(out, "symbol,quoted,bid", ROWS / 2, random);
            case "bands" -> Ranges.bands(out, random);
            case "x" -> keyedTable(out, ROWS, 3, true, random);
            case "x-tenfold" -> keyedTable(out, 10 * ROWS, 3, true, random);
            case "big-tenfold" -> keyedTable(out, 10 * ROWS, 3, false, random);
            case "small" -> keyedTable(out, 10, 1, false, random);
            case "medium" -> keyedTable(out, 10_000, 2, false, random);
            case "big" -> keyedTable(out, ROWS, 3, false, random);
            case "tiny-left", "tiny-right" -> {
                int[] ids = shuffled(1_100, random);
                table(
                        out,
                        "id2,name,amount",
                        1_000,
                        (row, line) -> line.append(ids[row])
                                .append(',')
                                .append(word(random))
                                .append(',')
                                .append(random.nextInt(100_000) / 100.0));
            }
            case "watchlist" ->
                table(
                        out,
                        "id3,reason",
                        100_000,
                        (row, line) -> line.append(row * 110 + 1 + random.nextInt(110))
                                .append(",rule")
                                .append(random.nextInt(40)));
            case "articles" -> textTable(out, "a", 500_000, 50, row -> random.nextInt(110_000), random);
            case "survey" -> textTable(out, "a", 100_000, 191, row -> random.nextInt(110_000), random);
            case "tags", "topics" ->
                table(
                        out,
                        "id," + name,
                        1_000_000,
                        (row, line) ->
                                line.append(random.nextInt(100_000)).append(',').append(word(random)));
            case "semicolons" ->
                table(
                        out,
                        "id2;note;amount",
                        ROWS,
                        (row, line) -> line.append(random.nextInt(11_000))
                                .append(';')
                                .append(word(random))
                                .append(';')
                                .append(random.nextInt(100_000)));
            case "authors" -> textTable(out, "b", 100_000, 10, row -> row, random);
            case "sales" ->
                table(
                        out,
                        "sale,store,sku,quantity,price",
                        ROWS,
                        (row, line) -> storeAndSku(line.append(row).append(','), random.nextInt(2_200_000))
                                .append(1 + random.nextInt(9))
                                .append(',')
                                .append(random.nextInt(1, 100_000) / 100.0));
            case "stock" -> {
                int[] items = shuffled(2_000_000, random);
                table(
                        out,
                        "store,sku,shelf,level",
                        items.length,
                        (row, line) -> storeAndSku(line, items[row])
                                .append("aisle-")
                                .append(random.nextInt(90))
                                .append(',')
                                .append(random.nextInt(5_000)));
            }
            case "leads", "clients" -> contacts(out, name, random);
            case "visits" ->
                table(
                        out,
                        "visit,url,millis",
                        5_000_000,
                        (row, line) -> url(
                                        line.append(row).append(','),
                                        random.nextInt(random.nextBoolean() ? 10_000 : 1_100_000))
                                .append(random.nextInt(9_000)));
            case "pages" ->
                table(out, "url,title", 1_000_000, (row, line) -> url(line, row).append(word(random)));
            case "parcels" ->
                table(
                        out,
                        "parcel,zone,area,WKT",
                        1_000_000,
                        (row, line) -> polygon(
                                line.append('P')
                                        .append(row)
                                        .append(",z")
                                        .append(row % 50)
                                        .append(',')
                                        .append(random.nextInt(100_000) / 10.0),
                                random));
            case "owners" -> {
                int[] parcels = shuffled(1_100_000, random);
                table(
                        out,
                        "parcel,owner,value",
                        1_000_000,
                        (row, line) -> line.append('P')
                                .append(parcels[row])
                                .append(",owner ")
                                .append(random.nextInt(10_000))
                                .append(',')
                                .append(random.nextInt(100_000)));
            }
            default -> throw new IllegalArgumentException(name);
        }
    }

    private static void keyedTable(Writer out, int rows, int keyCount, boolean left, SplittableRandom random)
            throws IOException {
        int[][] keys = new int[keyCount][];
        StringBuilder header = new StringBuilder();
        for (int key = 0; key < keyCount; key++) {
            keys[key] = keyColumn(rows, new int[] {10, 10_000, rows}[key], left, random);
            header.append("id").append(key + 1).append(',');
        }
        for (int key = 0; key < keyCount; key++) {
            header.append("id").append(key + 4).append(',');
        }
        table(out, header + (left ? "v1" : "v2"), rows, (row, line) -> {
            for (int[] key : keys) {
                line.append(key[row]).append(',');
            }
            for (int[] key : keys) {
                line.append("id").append(key[row]).append(',');
            }
            line.append(BigDecimal.valueOf(random.nextInt(100_000_000), 6)
                    .stripTrailingZeros()
                    .toPlainString());
        });
    }

    /** Every value at least once. The two sides take overlapping nine tenths of one pool. */
    private static int[] keyColumn(int rows, int distinct, boolean left, SplittableRandom random) {
        int[] pool = shuffled(distinct + distinct / 10, new SplittableRandom(distinct));
        int[] column = shuffled(rows, random);
        for (int row = 0; row < rows; row++) {
            int pick = column[row] < distinct ? column[row] : random.nextInt(distinct);
            column[row] = 1 + pool[left ? pick : pick + distinct / 10];
        }
        return column;
    }

    private static void textTable(
            Writer out, String prefix, int rows, int columns, IntUnaryOperator author, SplittableRandom random)
            throws IOException {
        String header = IntStream.range(1, columns)
                .mapToObj(column -> "," + prefix + column)
                .collect(Collectors.joining());
        table(out, "author" + header, rows, (row, line) -> {
            line.append("A-").append(author.applyAsInt(row));
            for (int column = 1; column < columns; column++) {
                line.append(',');
                switch (column % 4) {
                    case 0 -> line.append(random.nextInt(1_000_000));
                    case 1 -> line.append(word(random)).append(' ').append(word(random));
                    case 2 -> sentence(line, random);
                    default -> line.append(random.nextInt(10) == 0 ? "" : word(random));
                }
            }
        });
    }

    private static void sentence(StringBuilder line, SplittableRandom random) {
        line.append('"').append(word(random)).append(',');
        for (int words = 1 + random.nextInt(6); words > 0; words--) {
            int kind = random.nextInt(40);
            line.append(kind == 0 ? "\n" : " ").append(kind == 1 ? "\"\"" + word(random) + "\"\"" : word(random));
        }
        line.append('"');
    }

    /** Of the people on both sides, some have changed their address and some their number. */
    private static void contacts(Writer out, String name, SplittableRandom random) throws IOException {
        int[] people = shuffled(4_000_000, random);
        table(
                out,
                "email,phone," + name + "_id,score",
                3_000_000,
                (row, line) -> line.append("person")
                        .append(people[row])
                        .append(random.nextInt(5) == 0 ? "@" + name + ".example," : "@mail.example,")
                        .append(random.nextInt(5) == 0 ? name.charAt(0) + "-" : "t-")
                        .append(people[row])
                        .append(',')
                        .append(row)
                        .append(',')
                        .append(random.nextInt(1_000)));
    }

    private static void polygon(StringBuilder line, SplittableRandom random) {
        double x = random.nextDouble(-10, 30);
        double y = random.nextDouble(40, 60);
        int corners = random.nextInt(4, 13);
        for (int corner = 0; corner <= corners; corner++) {
            double angle = -2 * Math.PI * (corner % corners) / corners;
            line.append(corner == 0 ? ",\"POLYGON ((" : ",")
                    .append(Math.round(1e7 * x + 1e4 * Math.cos(angle)) / 1e7)
                    .append(' ')
                    .append(Math.round(1e7 * y + 1e4 * Math.sin(angle)) / 1e7);
        }
        line.append("))\"");
    }

    private static StringBuilder storeAndSku(StringBuilder line, int item) {
        return line.append(item % 500)
                .append(",SKU-")
                .append(100_000 + item / 500)
                .append(',');
    }

    private static StringBuilder url(StringBuilder line, int page) {
        return line.append("https://www.shop.example/catalogue/")
                .append(page % 97)
                .append("/item-")
                .append(page)
                .append(".html,");
    }

    private static String word(SplittableRandom random) {
        return WORDS[random.nextInt(WORDS.length)];
    }

    static int[] shuffled(int count, SplittableRandom random) {
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            int other = random.nextInt(i + 1);
            values[i] = values[other];
            values[other] = i;
        }
        return values;
    }

    static void table(Writer out, String header, int rows, RowWriter writer) throws IOException {
        out.append(header).append('\n');
        StringBuilder line = new StringBuilder();
        for (int row = 0; row < rows; row++) {
            line.setLength(0);
            writer.write(row, line);
            out.append(line.append('\n'));
        }
    }
}
