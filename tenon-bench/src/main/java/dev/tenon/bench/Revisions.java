package dev.tenon.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Tables in two versions, for diffs. Each row comes from its own seed, so that any version can make it in any order. */
final class Revisions {
    private static final int ACCOUNTS = 5_000_000;

    private Revisions() {}

    /** A later version has 1% of its rows changed: half of those updated, and the rest deleted or added. */
    static void accounts(Writer out, String version, SplittableRandom random) throws IOException {
        int[] order = version.equals("shuffled")
                ? DataSets.shuffled(ACCOUNTS, random)
                : IntStream.range(0, ACCOUNTS).toArray();
        DataSets.table(out, "id,name,city,since,amount,quantity,status", ACCOUNTS, (place, line) -> {
            SplittableRandom own = new SplittableRandom(order[place]);
            int fate = own.nextInt(400) + (version.isEmpty() ? 400 : 0);
            line.append(fate == 0 ? ACCOUNTS + order[place] : order[place])
                    .append(",customer ")
                    .append(own.nextInt(10_000_000))
                    .append(",city-")
                    .append(own.nextInt(2_000))
                    .append(',')
                    .append(LocalDate.ofEpochDay(12_000 + own.nextInt(8_000)))
                    .append(',')
                    .append((own.nextInt(10_000_000) + (fate == 1 ? 1 : 0)) / 100.0)
                    .append(',')
                    .append(own.nextInt(500) + (fate == 2 ? 1 : 0))
                    .append(own.nextInt(5) == 0 ? ",closed" : ",open");
        });
    }

    /**
     * Octagons. A later version is shuffled, and has 1% of them moved. Where it is "edited" 1% more, and where it is
     * "redrawn" all the others, start at another vertex and are shifted by a ten-millionth.
     */
    static void shapes(Writer out, String version, int count, SplittableRandom random) throws IOException {
        boolean isFirst = version.equals("first");
        int[] order = isFirst ? IntStream.range(0, count).toArray() : DataSets.shuffled(count, random);
        DataSets.table(out, "zone,WKT", count, (place, line) -> {
            SplittableRandom own = new SplittableRandom(order[place]);
            int fate = own.nextInt(100);
            boolean redrawn = !isFirst && (fate == 1 || version.equals("redrawn"));
            long x = own.nextLong(1_700_000_000) + (redrawn ? 1 : 0) + (!isFirst && fate == 0 ? 5_000 : 0);
            long y = own.nextLong(800_000_000);
            line.append('z').append(own.nextInt(50)).append(",\"POLYGON((");
            for (int vertex = 0; vertex <= 8; vertex++) {
                double angle = (vertex + (redrawn ? 3 : 0)) % 8 * Math.PI / 4;
                line.append(BigDecimal.valueOf(x + Math.round(9_000 * Math.cos(angle)), 7)
                                .toPlainString())
                        .append(' ')
                        .append(BigDecimal.valueOf(y + Math.round(9_000 * Math.sin(angle)), 7)
                                .toPlainString())
                        .append(vertex < 8 ? "," : "))\"");
            }
        });
    }
}
