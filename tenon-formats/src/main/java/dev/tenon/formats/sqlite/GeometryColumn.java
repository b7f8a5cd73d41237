package dev.tenon.formats.sqlite;

import dev.tenon.core.crs.Crs;
import dev.tenon.core.geometry.Dimensions;
import dev.tenon.core.geometry.Extent;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The geometry column of a layer that was written, and what it holds. */
record GeometryColumn(String name, @Nullable Crs crs, int systemId, Extent extent, boolean isIndexed) {
    /** That of all its values, or the one that stands for any. */
    String typeName() {
        return extent.types().size() == 1 ? extent.types().iterator().next().name() : "GEOMETRY";
    }

    int typeCode() {
        return extent.types().size() == 1 ? extent.types().iterator().next().code() : 0;
    }

    /** 0 if no geometry has the ordinate, 1 if all have, and else 2. */
    int presence(Predicate<Dimensions> hasOrdinate) {
        return extent.dimensions().stream().noneMatch(hasOrdinate)
                ? 0
                : extent.dimensions().stream().allMatch(hasOrdinate) ? 1 : 2;
    }
}
