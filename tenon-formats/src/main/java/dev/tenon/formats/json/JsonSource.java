package dev.tenon.formats.json;

import dev.tenon.core.table.Batch;
import dev.tenon.core.bytes.Bytes;
import dev.tenon.formats.FileSource;
import java.util.HashMap;
import dev.tenon.core.json.JsonText;
import dev.tenon.core.value.Kind;
import java.util.List;
import dev.tenon.core.text.Malformed;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import dev.tenon.core.table.Schema;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.table.Tagged;
import dev.tenon.core.table.TextBatchBuilder;

/** The second pass over a JSON file, which makes each record a row. Numbers keep their digits, and nested values their text. */
final class JsonSource extends FileSource {
    private final JsonFile file;
    private final Layout layout;
    private final Map<Member.Key, Integer> columns = new HashMap<>();
    private final int geometryColumn;
    private final int chunkBytes;
    private @Nullable RecordSplitter splitter;

    JsonSource(JsonFile file, Layout layout, Schema schema, List<Member.Key> keys, long records) {
        super(file.inlet(), schema);
        this.file = file;
        this.layout = layout;
        keys.forEach(key -> columns.put(key, columns.size()));
        geometryColumn = keys.indexOf(Member.Key.GEOMETRY);
        // Each missing field takes two bytes of a batch, so short records with many names between them need less at a time.
        double growth = (double) records * keys.size() / Math.max(1, inlet.estimatedBytes());
        chunkBytes = (int) Math.max(1, inlet.chunkBytes() / Math.max(1, growth));
    }

    @Override
    public Reader newReader() {
        return new ChunkReader();
    }

    @Override
    public void close() {
        if (splitter != null) {
            splitter.close();
        }
    }

    private final class ChunkReader implements Reader {
        private final RecordSplitter.Chunk chunk = new RecordSplitter.Chunk();
        private final RecordParser parser = new RecordParser(layout);
        private final TextBatchBuilder rows = new TextBatchBuilder();
        private final @Nullable Member[] byColumn = new Member[columns.size()];
        private final Span value = new Span();
        private final Bytes cleaned = new Bytes();

        @Override
        public boolean fetch() {
            splitter = splitter != null ? splitter : new RecordSplitter(file, layout, chunkBytes);
            return splitter.next(chunk);
        }

        @Override
        public Batch decode() {
            rows.clear();
            try {
                for (parser.start(chunk); parser.next(); ) {
                    addRow();
                }
            } catch (Malformed e) {
                throw file.failure(chunk.offset, e);
            }
            return rows.build();
        }

        private void addRow() {
            for (int i = 0; i < parser.count; i++) {
                if (parser.found[i].slot < 0) {
                    place(parser.found[i]);
                }
            }
            for (int column = 0; column < byColumn.length; column++) {
                Member member = byColumn[column];
                if (member == null || member.record != parser.record) {
                    Tagged.addMissing(rows.bytes());
                } else {
                    addValue(member, column == geometryColumn, rows.bytes());
                }
                rows.endCell();
            }
            rows.endRow();
        }

        private void place(Member member) {
            member.slot = columns.getOrDefault(member.key, -1);
            if (member.slot < 0) {
                throw new Malformed(member.from, "the file changed while it was read");
            }
            byColumn[member.slot] = member;
        }

        private void addValue(Member member, boolean isGeometry, Bytes out) {
            member.value(chunk.text.array(), value);
            if (member.kind == Kind.BOOLEAN) {
                Tagged.addFixed(Kind.BOOLEAN, 0, value.data[value.from] == 't' ? 1 : 0, out);
            } else if (member.kind != Kind.NULL) {
                Tagged.add(isGeometry ? Kind.GEOJSON : member.kind, member.needsCleaning ? clean(member.kind) : value, out);
            }
        }

        private Span clean(Kind kind) {
            cleaned.clear();
            if (kind == Kind.TEXT) {
                JsonText.addUnescaped(value, cleaned);
            } else {
                JsonText.addCompact(value, cleaned);
            }
            return value.set(cleaned);
        }

        @Override
        public String locate(int row) {
            RecordParser again = new RecordParser(layout);
            for (again.start(chunk); again.record <= row; ) {
                again.next();
            }
            return file.place(chunk.offset + again.recordStart);
        }
    }
}
