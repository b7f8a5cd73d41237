package dev.tenon.core.rows;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.exec.Execution;
import dev.tenon.core.exec.Pipeline;
import dev.tenon.core.key.KeyedBatch;
import dev.tenon.core.spill.SpillStore;
import dev.tenon.core.table.ColumnRuns;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Packed rows in order, as a list of pages. It keeps them in memory until the budget refuses one, and from then on
 * keeps them all in a scratch file. One thread at a time adds rows. After {@link #finish}, any number may read.
 */
public final class RowBuffer implements AutoCloseable {
    private record Block(long position, int length, int rowCount) {}

    private final Execution execution;
    private final RowShape shape;
    private final int smallestPage;
    private final int largestPage;
    private final List<Page> pages = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private SpillStore.@Nullable ScratchFile file;
    private volatile boolean inMemory = true;
    /** Gathers small additions until they make a page. */
    private Bytes tail = new Bytes();

    private int tailRows;
    private long reservedBytes;
    private long byteCount;
    private long rowCount;

    public RowBuffer(Execution execution, RowShape shape) {
        this(execution, shape, execution.batchBytes() / 2);
    }

    private RowBuffer(Execution execution, RowShape shape, int pageBytes) {
        this.execution = execution;
        this.shape = shape;
        smallestPage = Math.max(1, pageBytes);
        largestPage = Math.min(PackedRow.MAX_OFFSET, 4 * smallestPage);
    }

    /** A buffer that never takes from the budget. Pages are small enough that {@code siblings} such buffers fit. */
    public static RowBuffer onDisk(Execution execution, RowShape shape, int siblings) {
        long share = Math.max(4096, execution.budget().limit() / 16 / siblings);
        RowBuffer buffer = new RowBuffer(execution, shape, (int) Math.min(execution.batchBytes() / 2, share));
        buffer.inMemory = false;
        return buffer;
    }

    /** One thread's step that keeps those columns of every row. */
    public KeyedRows.Step newAdder(ColumnRuns columns) {
        RowPacker packer = new RowPacker();
        return (batch, turn) -> {
            packer.addAll(batch, columns);
            add(packer, turn);
        };
    }

    /** Adds what the packer holds, in the piece's turn, and clears the packer. */
    public void add(RowPacker packer, Pipeline.Turn turn) {
        int length = packer.bytes().length();
        if (!inMemory || length < smallestPage || length > largestPage) {
            turn.await();
            add(packer);
            return;
        }
        // Fresh memory is slow to touch, so the copy is made before waiting.
        Page page = Page.copyOf(packer.bytes().array(), 0, length, packer.rowCount());
        packer.clear();
        turn.await();
        flushTail();
        store(page.data(), 0, length, page.rowCount(), page);
    }

    /** Adds what the packer holds, and clears the packer. */
    public void add(RowPacker packer) {
        Bytes bytes = packer.bytes();
        if (bytes.length() < smallestPage) {
            tail.add(bytes.array(), 0, bytes.length());
            tailRows += packer.rowCount();
            if (tail.length() >= smallestPage) {
                flushTail();
            }
        } else {
            flushTail();
            addPages(bytes.array(), bytes.length(), packer.rowCount());
        }
        packer.clear();
    }

    private void addPages(byte[] data, int length, int rows) {
        int from = 0;
        int rowsLeft = rows;
        while (length - from > largestPage) {
            int to = from;
            int pageRows = 0;
            for (; to - from < largestPage; pageRows++) {
                to = PackedRow.end(data, to);
            }
            store(data, from, to, pageRows, null);
            from = to;
            rowsLeft -= pageRows;
        }
        if (rowsLeft > 0) {
            store(data, from, length, rowsLeft, null);
        }
    }

    private void flushTail() {
        addPages(tail.array(), tail.length(), tailRows);
        tail.clear();
        tailRows = 0;
    }

    private void store(byte[] data, int from, int to, int rows, @Nullable Page copy) {
        byteCount += to - from;
        rowCount += rows;
        if (inMemory && pages.size() < PackedRow.MAX_PAGES && execution.budget().tryReserve(to - from)) {
            reservedBytes += to - from;
            pages.add(copy != null ? copy : Page.copyOf(data, from, to, rows));
        } else {
            moveToDisk();
            write(data, from, to, rows);
        }
    }

    private void write(byte[] data, int from, int to, int rows) {
        if (file == null) {
            file = execution.spill().create();
        }
        blocks.add(new Block(file.append(data, from, to - from), to - from, rows));
    }

    /** Gives its memory back to the budget. Not while anything reads the buffer. */
    public void moveToDisk() {
        inMemory = false;
        for (Page page : pages) {
            write(page.data(), 0, page.length(), page.rowCount());
        }
        releasePages();
    }

    private void releasePages() {
        pages.clear();
        execution.budget().release(reservedBytes);
        reservedBytes = 0;
    }

    public void finish() {
        flushTail();
        tail = new Bytes();
    }

    public RowShape shape() {
        return shape;
    }

    public boolean isInMemory() {
        return inMemory;
    }

    public long rowCount() {
        return rowCount;
    }

    public long byteCount() {
        return byteCount;
    }

    public int pageCount() {
        return inMemory ? pages.size() : blocks.size();
    }

    public int pageLength(int page) {
        return inMemory ? pages.get(page).length() : blocks.get(page).length();
    }

    public int pageRows(int page) {
        return inMemory ? pages.get(page).rowCount() : blocks.get(page).rowCount();
    }

    /** One page. If it is on disk, it is read into the scratch buffer. */
    public Page page(int page, Bytes scratch) {
        if (inMemory) {
            return pages.get(page);
        }
        scratch.clear();
        return read(blocks.get(page), scratch.reserve(pageLength(page)));
    }

    /** Pages that the caller may keep. It answers to the budget for those that come from disk. */
    public List<Page> load(int fromPage, int toPage) {
        if (inMemory) {
            return pages.subList(fromPage, toPage);
        }
        Page[] loaded = new Page[toPage - fromPage];
        execution.forEach(loaded.length, () -> i -> {
            Block block = blocks.get(fromPage + i);
            loaded[i] = read(block, new byte[block.length() + Words.SLACK]);
        });
        return List.of(loaded);
    }

    private Page read(Block block, byte[] into) {
        requireNonNull(file).read(block.position(), into, block.length());
        return new Page(into, block.length(), block.rowCount());
    }

    /** The rows, for one pass by several threads. */
    public KeyedRows replay() {
        AtomicInteger nextPage = new AtomicInteger();
        return () -> new KeyedRows.Reader() {
            private final PageReader reader = new PageReader(RowBuffer.this);
            private int page;

            @Override
            public boolean fetch() {
                page = nextPage.getAndIncrement();
                return page < pageCount();
            }

            @Override
            public KeyedBatch read(Pipeline.Turn turn) {
                return reader.read(page);
            }
        };
    }

    @Override
    public void close() {
        releasePages();
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
