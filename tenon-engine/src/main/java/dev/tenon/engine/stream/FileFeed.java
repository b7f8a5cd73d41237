package dev.tenon.engine.stream;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Hashing;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.feed.Feed;
import dev.tenon.core.feed.Lane;
import dev.tenon.core.feed.Message;
import dev.tenon.core.feed.Position;
import dev.tenon.core.table.ColumnRuns;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.TextBatchBuilder;
import dev.tenon.core.text.Failures;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.live.LineReader;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A file, pipe or table as a stream's input. A thread of its own reads it, and is held back by a short queue. A position
 * is a count of records with their digest, so it serves any format, and shows whether a file is still the same one.
 */
final class FileFeed implements Feed {
    private static final int QUEUED_BLOCKS = 4;

    /** A pipe that has been empty for less is taken to have a backlog, so that two pipes are read in step. */
    private static final long SETTLE_NANOS = 200 * Clock.MILLISECOND;

    /** A context file is read once it has stayed the same for so many looks. */
    private static final int LOOKS_UNTIL_STABLE = 5;

    private static final long BUSY = Long.MAX_VALUE;

    private final FileReading file;
    private final boolean isContext;
    private final boolean hasContextKey;
    private final BooleanSupplier isStopped;
    private final Clock clock = new Clock();
    private final BlockingQueue<List<Message>> blocks = new ArrayBlockingQueue<>(QUEUED_BLOCKS);
    private final CompletableFuture<Optional<Schema>> columns = new CompletableFuture<>();
    private final CompletableFuture<Position> start = new CompletableFuture<>();
    private final Thread reader = new Thread(this::readAll, "tenon-reader");

    private volatile List<String> notes = List.of();
    private volatile long caughtUpAt = BUSY;
    private volatile boolean hasEnded;
    private volatile boolean wasReplaced;
    private volatile @Nullable Throwable failure;

    FileFeed(FileReading file, boolean isContext, boolean hasContextKey, BooleanSupplier isStopped) {
        this.file = file;
        this.isContext = isContext;
        this.hasContextKey = hasContextKey;
        this.isStopped = isStopped;
        if (file.follows && !isContext && !file.hasLines()) {
            throw Failures.badOption(
                    file.name + ": only a CSV or JSON Lines file that exists can be followed for its events.");
        }
    }

    FileFeed start() {
        reader.setDaemon(true);
        reader.start();
        return this;
    }

    @Override
    public @Nullable Schema schema() {
        while (!columns.isDone()) {
            Failures.rethrow(
                    isStopped.getAsBoolean() || Thread.currentThread().isInterrupted()
                            ? Failures.cancelled()
                            : failure);
            LockSupport.parkNanos(Clock.MILLISECOND);
        }
        return columns.join().orElse(null);
    }

    @Override
    public void poll(IntFunction<Lane> lanes) {
        Lane lane = lanes.apply(0);
        start.complete(lane.position == null || file.isPipe ? Position.START : lane.position);
        // Read before the queue, which may be filled just before they change.
        boolean ended = hasEnded;
        boolean isCaughtUp = clock.now() >= caughtUpAt;
        Throwable failed = failure;
        List<Message> block = lane.messages.isEmpty() ? blocks.poll() : null;
        if (block != null) {
            lane.messages.addAll(block);
        } else if (lane.messages.isEmpty()) {
            Failures.rethrow(failed);
        }
        lane.state = !blocks.isEmpty()
                ? Lane.State.BEHIND
                : ended ? Lane.State.ENDED : isCaughtUp ? Lane.State.CAUGHT_UP : Lane.State.BEHIND;
    }

    private void readAll() {
        try {
            Position reached = null;
            do {
                String version = file.follows && isContext ? stableVersion(null) : "";
                reached = readOn(reached);
                if (file.follows && isContext) {
                    caughtUpAt = 0;
                    stableVersion(version);
                }
            } while (file.follows);
            hasEnded = true;
        } catch (RuntimeException | Error e) {
            failure = e;
        }
    }

    /** Waits until the file is not that version, and is no longer being written. */
    private String stableVersion(@Nullable String old) {
        String version = file.version();
        for (int looks = 0; looks < LOOKS_UNTIL_STABLE; ) {
            FollowedFile.pause();
            String next = file.version();
            looks = next.equals(version) && (old == null || !(next.equals(old) || next.isEmpty())) ? looks + 1 : 0;
            version = next;
        }
        return version;
    }

    /** Reads what follows the position, or all of a file that has been replaced. With none, it is the checkpoint's. */
    private Position readOn(@Nullable Position reached) {
        try {
            return new Pass(reached != null && !isContext ? Position.START : reached, null).run();
        } catch (Replaced e) {
            if (!isContext && !file.follows) {
                throw new TenonException(
                        ErrorCode.BAD_CHECKPOINT,
                        file.name
                                + " no longer starts with the records that the checkpoint has joined. Put it back, or start afresh with another --state.",
                        e);
            }
            wasReplaced |= !isContext;
            return new Pass(Position.START, isContext ? new ArrayList<>() : null).run();
        }
    }

    private static final class Replaced extends RuntimeException {}

    private final class Pass implements LineReader.Receiver {
        private final @Nullable Position given;
        private final @Nullable List<Message> set;
        private Position skipped = Position.START;
        private Position position = Position.START;
        private @Nullable ColumnRuns reordering;
        private Schema own = new Schema("", List.of());

        /** Piped context is whole at its end, unless its records can say which they replace. */
        private boolean mayPause = !isContext;

        /** @param set if given, gathers the records, which then replace the context all at once */
        Pass(@Nullable Position given, @Nullable List<Message> set) {
            this.given = given;
            this.set = set;
        }

        Position run() {
            file.read(this, file.follows && !isContext ? this::reachEnd : null);
            reachEnd();
            caughtUpAt = isContext && file.follows && given != null ? 0 : BUSY;
            if (set != null) {
                put(List.of(Message.set(set, position)));
            }
            return position;
        }

        private void reachEnd() {
            if (position.offset() < skipped.offset()) {
                throw new Replaced();
            }
            caughtUpAt = isContext || !file.follows ? caughtUpAt : 0;
        }

        @Override
        public void begin(@Nullable Schema schema, List<String> newNotes) {
            notes = newNotes;
            Schema first = columns.complete(Optional.ofNullable(schema))
                    ? schema
                    : columns.join().orElse(null);
            if (schema != null && first != null && !schema.names().equals(first.names())) {
                if (schema.names().stream().anyMatch(name -> first.find(name) < 0)) {
                    throw new TenonException(
                            ErrorCode.MALFORMED_INPUT,
                            file.name + " now has the columns " + Phrases.list(schema.names()) + ", but had "
                                    + Phrases.list(first.names()) + ". Start the stream again.");
                }
                own = schema;
                reordering = ColumnRuns.of(
                        first.names().stream().mapToInt(schema::find).toArray());
            }
            try {
                skipped = given != null ? given : start.get();
            } catch (InterruptedException | ExecutionException e) {
                throw Failures.cancelled();
            }
        }

        @Override
        public @Nullable Position admit(Span record) {
            mayPause |= hasContextKey || record.data[record.from] == '[';
            position = new Position(
                    position.offset() + 1, Hashing.state(position.digest(), record.data, record.from, record.length()));
            if (position.offset() == skipped.offset() && position.digest() != skipped.digest()) {
                throw new Replaced();
            }
            return position.offset() > skipped.offset() ? position : null;
        }

        @Override
        public void take(List<Message> messages) {
            if (reordering != null) {
                messages.replaceAll(this::reordered);
            }
            if (set != null) {
                set.addAll(messages);
            } else if (!messages.isEmpty()) {
                caughtUpAt = isContext && given != null ? caughtUpAt : BUSY;
                put(messages);
            }
        }

        private Message reordered(Message message) {
            if (message.form() != Message.Form.CELLS) {
                return message;
            }
            TextBatchBuilder row = new TextBatchBuilder();
            row.addRow(message.bytes(), own.size());
            Bytes cells = new Bytes();
            requireNonNull(reordering).addCells(row.build(), 0, cells);
            return Message.of(Message.Form.CELLS, new Span().set(cells), message.next());
        }

        @Override
        public void pause() {
            if (file.isPipe && mayPause) {
                caughtUpAt = clock.now() + SETTLE_NANOS;
            }
        }
    }

    private void put(List<Message> block) {
        try {
            blocks.put(block);
        } catch (InterruptedException e) {
            throw Failures.cancelled();
        }
    }

    @Override
    public boolean canReplay() {
        return !file.isPipe;
    }

    @Override
    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        if (wasReplaced) {
            all.add(file.name + " was replaced while the stream was stopped, and was read from its start."
                    + " Whatever was added to the old file meanwhile was not read.");
        }
        return all;
    }

    @Override
    public void close() {
        reader.interrupt();
    }
}
