package dev.tenon.formats.live;

import dev.tenon.core.feed.Message;
import dev.tenon.core.table.Schema;
import dev.tenon.formats.Options;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each line is a message, which the stream itself parses. */
final class JsonLines implements Records {
    JsonLines(Options options) {
        options.notation();
        options.refuseUnknown();
    }

    @Override
    public @Nullable Schema schema() {
        return null;
    }

    @Override
    public int end(byte[] text, int from, int to, boolean isWhole) {
        return LineReader.endOfLine(text, from, to);
    }

    @Override
    public List<Message> decode(List<Message> written) {

        return written;
    }
}
