package dev.tenon.core.record;

import dev.tenon.transform.DataRecord;
import java.util.List;

/** What the records of inputs and outputs share. */
public abstract sealed class LaidOutRecord implements DataRecord permits InputRecord, OpenRecord {
    private final Layout layout;

    LaidOutRecord(Layout layout) {
        this.layout = layout;
    }

    public Layout layout() {
        return layout;
    }

    @Override
    public List<String> fieldNames() {
        return layout.schema().names();
    }

    @Override
    public int indexOf(String field) {
        return layout.require(field);
    }
}
