package dev.tenon.formats.parquet;

import dev.tenon.core.bytes.Words;

/** Integers as DELTA_BINARY_PACKED stores them: blocks of differences, each less the block's least. */
final class Deltas {
    private final PageBytes in;
    private final int miniblocks;
    private final long perMiniblock;
    private long left;
    private long value;
    private boolean started;
    private long leastDelta;
    private int widthsAt;
    private int miniblock;
    private long leftInMiniblock;
    private int width;
    private long bit;

    Deltas(PageBytes in) {
        this.in = in;
        long perBlock = in.varint();
        miniblocks = (int) in.varint();
        left = in.varint();
        value = in.zigzag();
        if (perBlock <= 0 || perBlock > Integer.MAX_VALUE || miniblocks <= 0 || perBlock % (8L * miniblocks) != 0) {
            throw PageBytes.damaged();
        }
        perMiniblock = perBlock / miniblocks;
        miniblock = miniblocks;
    }

    /** The integers at that place, which it moves past them to what follows. */
    static Deltas passing(PageBytes in) {
        Deltas deltas = new Deltas(new PageBytes(in.data, in.position(), in.position() + in.remaining()));
        Deltas skipped = new Deltas(in);
        for (long rest = skipped.left - 1; rest > 0; rest -= skipped.perMiniblock) {
            skipped.nextMiniblock();
        }
        return deltas;
    }

    long next() {
        if (left-- <= 0) {
            throw PageBytes.damaged();
        } else if (!started) {
            started = true;
            return value;
        } else if (leftInMiniblock == 0) {
            nextMiniblock();
        }
        int at = (int) (bit >>> 3);
        int shift = (int) (bit & 7);
        long bits = (Words.get(in.data, at) >>> shift) | (Words.get(in.data, at + 8) << 1 << ~shift);
        value += leastDelta + (width == 0 ? 0 : bits & (-1L >>> -width));
        bit += width;
        leftInMiniblock--;
        return value;
    }

    private void nextMiniblock() {
        if (miniblock == miniblocks) {
            leastDelta = in.zigzag();
            widthsAt = in.take(miniblocks);
            miniblock = 0;
        }
        width = in.data[widthsAt + miniblock++];
        if (width > Long.SIZE) {
            throw PageBytes.damaged();
        }
        bit = 8L * in.take(perMiniblock / 8 * width);
        leftInMiniblock = perMiniblock;
    }
}
