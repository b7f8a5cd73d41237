package dev.tenon.bench;

import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** The benchmarks of joins by time and by range, and their data. */
final class Ranges {
    private static final int DAY_MILLIS = 86_400_000;
    private static final int SYMBOLS = 2_000;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    private Ranges() {}

    static List<Duel> duels() {
        String quote = "SELECT l.*, r.quoted, r.bid FROM l ";
        return List.of(
                new Duel(
                        "as-of",
                        "trades",
                        "quotes",
                        "csv",
                        List.of(
                                "join",
                                "--on",
                                "symbol",
                                "--time",
                                "traded=quoted",
                                "--keep",
                                "previous",
                                "--mode",
                                "left"),
                        List.of(
                                quote
                                        + "ASOF LEFT JOIN r ON l.symbol = r.symbol AND l.traded::TIMESTAMP >= r.quoted::TIMESTAMP")),
                // As two joins on the key and a slot of time, which is far faster than BETWEEN.
                new Duel(
                        "window",
                        "trades",
                        "quotes",
                        "csv",
                        List.of("join", "--on", "symbol", "--time", "traded=quoted", "--window", "20s"),
                        List.of(
                                quote
                                        + "JOIN r ON l.symbol = r.symbol AND epoch_ms(r.quoted::TIMESTAMP) // 40000 = (epoch_ms(l.traded::TIMESTAMP) - 20000) // 40000 AND abs(epoch_ms(r.quoted::TIMESTAMP) - epoch_ms(l.traded::TIMESTAMP)) <= 20000"
                                        + " UNION ALL " + quote
                                        + "JOIN r ON l.symbol = r.symbol AND epoch_ms(r.quoted::TIMESTAMP) // 40000 = (epoch_ms(l.traded::TIMESTAMP) + 20000) // 40000 AND abs(epoch_ms(r.quoted::TIMESTAMP) - epoch_ms(l.traded::TIMESTAMP)) <= 20000")),
                new Duel(
                        "range",
                        "trades",
                        "bands",
                        "csv",
                        List.of("join", "--on", "price>=low", "--on", "price<high"),
                        List.of(
                                "SELECT * FROM l JOIN r ON l.price::DOUBLE >= r.low::DOUBLE AND l.price::DOUBLE < r.high::DOUBLE")));
    }

    /** One day's events, in order of time, with none at the same time as another. */
    static void events(Writer out, String header, int rows, SplittableRandom random) throws IOException {
        LocalDateTime day = LocalDate.of(2024, 3, 1).atStartOfDay();
        int gap = DAY_MILLIS / rows;
        DataSets.table(
                out,
                header,
                rows,
                (row, line) -> line.append("S")
                        .append(random.nextInt(SYMBOLS))
                        .append(',')
                        .append(TIME.format(day.plus(Duration.ofMillis((long) row * gap + random.nextInt(gap)))))
                        .append(',')
                        .append(random.nextInt(1_000_000) / 100.0));
    }

    static void bands(Writer out, SplittableRandom random) throws IOException {
        int[] order = DataSets.shuffled(100_000, random);
        DataSets.table(
                out,
                "low,high,band",
                order.length,
                (row, line) -> line.append(order[row] / 10.0)
                        .append(',')
                        .append((order[row] + 1) / 10.0)
                        .append(",band ")
                        .append(row));
    }
}
