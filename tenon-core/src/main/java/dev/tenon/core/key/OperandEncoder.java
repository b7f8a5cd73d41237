package dev.tenon.core.key;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.table.Batch;
import dev.tenon.core.table.Tagged;
import dev.tenon.core.value.Digits;
import dev.tenon.core.value.Floats;
import dev.tenon.core.value.Kind;
import dev.tenon.core.value.Numbers;
import dev.tenon.core.value.Texts;
import dev.tenon.core.value.TimeReader;
import dev.tenon.spec.Comparison;
import dev.tenon.spec.Criterion;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Encodes one column's values as {@link Operands}. Each thread needs its own. */
final class OperandEncoder {
    private final KeyPart part;
    private final boolean isOrdering;
    private final PartReader reader;
    private final ValueEncoder equality;
    private final boolean readsNumbers;
    private final @Nullable TimeReader times;
    private final Bytes scratch = new Bytes();
    private final Digits digits = new Digits();
    private long rank;

    OperandEncoder(KeyPart part, Criterion criterion) {
        this.part = part;
        Comparison comparison = criterion.equality().comparison();
        isOrdering = criterion.operator().isOrdering();
        reader = new PartReader(part);
        equality = new ValueEncoder(part.rule(), part.notation());
        readsNumbers = comparison != Comparison.STRING && comparison != Comparison.TIME;
        times = comparison == Comparison.STRING || comparison == Comparison.NUM
                ? null
                : new TimeReader(part.notation());
    }

    /** Returns false if the value is blank or rejected, and so satisfies nothing. */
    boolean add(Batch batch, int row, KeyEncoder.Rejections rejections, Bytes out) {
        Kind kind = reader.open(batch, row);
        if (isOrdering && part.path().isEmpty() && kind.isFixed() && addTyped(kind, out)) {
            return true;
        }
        scratch.clear();
        if (!reader.read(row, rejections)) {
            out.add(0);
            return false;
        } else if (isOrdering ? addOrdered(reader.value, out) : equality.add(reader.value, scratch) && addText(out)) {
            return true;
        }
        rejections.reject(row, part.column(), part.rule().numbers() ? Rejection.NOT_A_NUMBER : Rejection.NOT_A_TIME);
        out.add(0);
        return false;
    }

    /** A short way, for the values whose text would be slow to make and to read. */
    private boolean addTyped(Kind kind, Bytes out) {
        long bits = Tagged.bits(reader.value);
        if (kind == Kind.DOUBLE
                && readsNumbers
                && part.notation().timeFormat() == null
                && Double.isFinite(Double.longBitsToDouble(bits))) {
            out.add(Operands.NUMBER);
            out.addWord(rankOf(Double.longBitsToDouble(bits)), Long.BYTES);
            return true;
        } else if (times != null
                && (kind == Kind.INSTANT
                        || (kind == Kind.LOCAL && part.notation().zone().equals(ZoneOffset.UTC)))) {
            int scale = Tagged.scale(reader.value);
            long perSecond = Digits.powerOfTen(scale);
            out.add(Operands.TIME);
            out.addWord(
                    Ticks.of(Math.floorDiv(bits, perSecond), (int)
                            (Math.floorMod(bits, perSecond) * Digits.powerOfTen(9 - scale))),
                    Long.BYTES);
            return true;
        }
        return false;
    }

    private boolean addOrdered(Span value, Bytes out) {
        int readings = readsNumbers ? readNumber(value) : 0;
        // Only a format such as epoch-s makes a number a time too.
        if (times != null && (readings == 0 || part.notation().timeFormat() != null) && times.read(value)) {
            readings |= Operands.TIME;
        } else if (readings == 0) {
            Texts.addComparable(value, part.rule().normalise(), part.rule().ignoreCase(), scratch);
            return !part.rule().strict() && addText(out);
        }
        out.add(readings);
        if ((readings & Operands.NUMBER) != 0) {
            out.addWord(rank, Long.BYTES);
        }
        if (times != null && (readings & Operands.TIME) != 0) {
            out.addWord(Ticks.of(times.epochSecond(), times.nano()), Long.BYTES);
        }
        if ((readings & Operands.HAS_TAIL) != 0) {
            addTail(out);
        }
        return true;
    }

    private int readNumber(Span value) {
        char mark = part.notation().decimalMark();
        if (mark == '.' && value.length() <= Floats.SAFE_DIGITS && digits.read(value.data, value.from, value.to)) {
            rank = rankOf(digits.unscaled / (double) Digits.powerOfTen(digits.scale));
            return Operands.NUMBER;
        } else if (!Numbers.addCanonical(value, mark, scratch)) {
            return 0;
        }
        rank = rankOf(Floats.parse(scratch.array(), 0, scratch.length(), digits));
        return Operands.NUMBER | Operands.HAS_TAIL;
    }

    private static long rankOf(double number) {
        return Operands.flipNegative(Double.doubleToLongBits(number + 0.0));
    }

    private boolean addText(Bytes out) {
        long start = scratch.length() == 0
                ? 0
                : Words.first(Words.get(scratch.array(), 0), Math.min(Long.BYTES, scratch.length()));
        out.add(Operands.TEXT | Operands.HAS_TAIL);
        out.addWord(Long.reverseBytes(start) ^ Long.MIN_VALUE, Long.BYTES);
        addTail(out);
        return true;
    }

    private void addTail(Bytes out) {
        out.addWord(scratch.length(), Integer.BYTES);
        out.addShort(scratch.array(), 0, scratch.length());
    }
}
