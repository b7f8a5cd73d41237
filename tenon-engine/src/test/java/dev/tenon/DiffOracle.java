package dev.tenon;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** A diff by nested loops, over rows of an id, a key, a text and a number. The id is never compared. */
final class DiffOracle {
    record Job(
            List<List<String>> olds,
            List<List<String>> news,
            boolean keyed,
            boolean set,
            boolean auto,
            boolean strictNulls,
            int tolerance) {}

    private final Job job;
    private final boolean[] oldIsPaired;
    private final boolean[] newIsPaired;

    /** The type and id of each change, and the ids of the unchanged old rows. */
    final List<String> changes = new ArrayList<>();

    final List<String> unchanged = new ArrayList<>();
    final List<String> changedCells = new ArrayList<>();

    DiffOracle(Job job) {
        this.job = job;
        oldIsPaired = new boolean[job.olds.size()];
        newIsPaired = new boolean[job.news.size()];
        pair((a, b) -> a.subList(1, 4).equals(b.subList(1, 4)));
        pair((a, b) -> sameKey(a, b) && equal(a.get(2), b.get(2), -1) && equal(a.get(3), b.get(3), -1));
        pair((a, b) -> sameKey(a, b) && equal(a.get(2), b.get(2), -1) && equal(a.get(3), b.get(3), job.tolerance));
        IntStream.range(0, oldIsPaired.length)
                .filter(row -> oldIsPaired[row])
                .forEach(row -> unchanged.add(job.olds.get(row).get(0)));
        IntStream.range(0, newIsPaired.length)
                .filter(row -> !newIsPaired[row])
                .forEach(row -> addOrUpdate(job.news.get(row)));
        IntStream.range(0, oldIsPaired.length)
                .filter(row -> !oldIsPaired[row])
                .forEach(row -> changes.add("deleted " + job.olds.get(row).get(0)));
    }

    private void pair(BiPredicate<List<String>, List<String>> equal) {
        for (int a = 0; a < oldIsPaired.length; a++) {
            for (int b = 0; b < newIsPaired.length; b++) {
                if ((job.set || (!oldIsPaired[a] && !newIsPaired[b])) && equal.test(job.olds.get(a), job.news.get(b))) {
                    oldIsPaired[a] = true;
                    newIsPaired[b] = true;
                }
            }
        }
    }

    private void addOrUpdate(List<String> row) {
        for (int a = 0; job.keyed && a < oldIsPaired.length; a++) {
            List<String> old = job.olds.get(a);
            if (!oldIsPaired[a] && sameKey(old, row)) {
                oldIsPaired[a] = true;
                changes.add("updated " + row.get(0));
                for (int column = 2; column < 4; column++) {
                    if (!equal(old.get(column), row.get(column), column == 3 ? job.tolerance : -1)) {
                        changedCells.add(old.get(column) + " to " + row.get(column));
                    }
                }
                return;
            }
        }
        changes.add("added " + row.get(0));
    }

    private boolean sameKey(List<String> a, List<String> b) {
        return job.keyed
                ? Objects.toString(a.get(1), "").equals(Objects.toString(b.get(1), ""))
                : equal(a.get(1), b.get(1), -1);
    }

    private boolean equal(String a, String b, int tolerance) {
        if (a == null || b == null) {
            return job.strictNulls
                    ? Objects.equals(a, b)
                    : Objects.toString(a, "").equals(Objects.toString(b, ""));
        } else if (a.matches("[\\d.]+") && b.matches("[\\d.]+") && (job.auto || tolerance >= 0)) {
            return new BigDecimal(a)
                            .subtract(new BigDecimal(b))
                            .abs()
                            .compareTo(BigDecimal.valueOf(Math.max(0, tolerance)))
                    <= 0;
        }
        return a.equals(b);
    }
}
