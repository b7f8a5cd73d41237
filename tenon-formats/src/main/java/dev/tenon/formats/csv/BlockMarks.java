package dev.tenon.formats.csv;

import dev.tenon.core.bytes.Words;
/**
 * Marks the bytes that matter to CSV in a block of 64, as one bit for each byte, with no branches. A comparison leaves
 * its answer in the high bit of each byte of a word. Those of eight words are stacked as a matrix of bits, which one
 * transposition puts in order.
 */
final class BlockMarks {
    static final int BLOCK = Long.SIZE;

    private static final long LINE_FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    long delimiters;
    long quotes;
    long lineEnds;
    boolean isAscii;

    private final long delimiterPattern;
    private final long quotePattern;

    BlockMarks(byte delimiter, byte quote) {
        delimiterPattern = Words.repeat(delimiter);
        quotePattern = Words.repeat(quote);
    }

    void read(byte[] data, int block) {
        long notDelimiter = 0;
        long notQuote = 0;
        long notLineEnd = 0;
        long notAscii = 0;
        for (int word = 0; word < 8; word++) {
            long bytes = Words.get(data, block + 8 * word);
            long low = bytes & Words.LOW_BITS;
            notDelimiter = stack(notDelimiter, differs(low, delimiterPattern));
            notQuote = stack(notQuote, differs(low, quotePattern));
            notLineEnd = stack(notLineEnd, differs(low, LINE_FEEDS) & differs(low, RETURNS));
            notAscii = stack(notAscii, bytes);
        }
        delimiters = transpose(~(notDelimiter | notAscii));
        quotes = transpose(~(notQuote | notAscii));
        lineEnds = transpose(~(notLineEnd | notAscii));
        isAscii = notAscii == 0;
    }

    /** The bits of one more byte value. */
    static long find(byte[] data, int block, long pattern) {
        long found = 0;
        for (int word = 0; word < 8; word++) {
            found = stack(found, Words.matches(Words.get(data, block + 8 * word), pattern));
        }
        return transpose(found);
    }

    /** For seven-bit bytes: any difference carries into the high bit. */
    private static long differs(long bytes, long pattern) {
        return (bytes ^ pattern) + Words.LOW_BITS;
    }

    private static long stack(long matrix, long answers) {
        return (matrix >>> 1) | (answers & Words.HIGH_BITS);
    }

    /** Mirrors eight rows of eight bits in their diagonal, by swapping ever larger squares. */
    private static long transpose(long matrix) {
        return swap(swap(swap(matrix, 0x00AA00AA00AA00AAL, 7), 0x0000CCCC0000CCCCL, 14), 0x00000000F0F0F0F0L, 28);
    }

    private static long swap(long bits, long mask, int distance) {
        long difference = (bits ^ (bits >>> distance)) & mask;
        return bits ^ difference ^ (difference << distance);
    }
}
