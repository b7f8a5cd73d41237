package dev.tenon.core.diff;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Looks among changed rows for a column that would serve as a key. */
final class LikelyKey {
    private static final int COLUMNS_TO_TRY = 20;

    private LikelyKey() {}

    /** The first column whose values are unique on each side, and that a quarter of the fewer rows share. */
    static Optional<String> find(DiffPlan plan, SampleSource olds, SampleSource news) {
        for (ColumnPair pair : plan.compared()
                .subList(0, Math.min(COLUMNS_TO_TRY, plan.compared().size()))) {
            if (pair.isGeometry() || !pair.isOnBothSides()) {
                continue;
            }
            Set<String> oldValues = new HashSet<>(olds.values(pair.oldColumn(), Integer.MAX_VALUE));
            Set<String> newValues = new HashSet<>(news.values(pair.newColumn(), Integer.MAX_VALUE));
            int fewer = Math.min(oldValues.size(), newValues.size());
            if (oldValues.size() == olds.rows().rowCount()
                    && newValues.size() == news.rows().rowCount()) {
                newValues.retainAll(oldValues);
                if (4 * newValues.size() >= fewer) {
                    return Optional.of(pair.name());
                }
            }
        }
        return Optional.empty();
    }
}
