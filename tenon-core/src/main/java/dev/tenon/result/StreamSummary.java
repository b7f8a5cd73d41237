package dev.tenon.result;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where every event of a stream went. With a checkpoint, the counts are of all its runs together.
 *
 * @param leftRows events read, bad ones included
 * @param errors events that were late, malformed or otherwise failed
 * @param buffered events that still wait for a match, and context rows
 * @param watermark null until every input has had an event
 */
public record StreamSummary(
        long leftRows,
        long rightRows,
        long outputRows,
        long matchedPairs,
        long unmatchedLeft,
        long unmatchedRight,
        long errors,
        long buffered,
        @Nullable Instant watermark,
        List<String> warnings,
        List<String> notes) {

    public StreamSummary {
        warnings = List.copyOf(warnings);
        notes = List.copyOf(notes);
    }
}
