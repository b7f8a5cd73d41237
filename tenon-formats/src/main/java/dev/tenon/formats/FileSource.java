package dev.tenon.formats;

import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Source;
import java.util.ArrayList;
import java.util.List;

/** What the sources of all typed formats have in common. */
public abstract class FileSource implements Source {
    protected final Inlet inlet;
    private final Schema schema;
    private final List<String> notes = new ArrayList<>();

    protected FileSource(Inlet inlet, Schema schema) {
        this.inlet = inlet;
        this.schema = schema;
    }

    /** Takes a sentence that the input's name will start. */
    public void note(String sentence) {
        notes.add(inlet.name() + ": " + sentence);
    }

    @Override
    public final Schema schema() {
        return schema;
    }

    @Override
    public String location() {
        return inlet.location();
    }

    @Override
    public long estimatedBytes() {
        return inlet.estimatedBytes();
    }

    @Override
    public List<String> notes() {
        return notes;
    }
}
