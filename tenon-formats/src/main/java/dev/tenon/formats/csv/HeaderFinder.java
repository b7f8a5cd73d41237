package dev.tenon.formats.csv;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Utf8;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.text.Limits;
import dev.tenon.core.text.Phrases;
import dev.tenon.core.value.Numbers;
import dev.tenon.core.value.Texts;
import dev.tenon.formats.Inlet;
import dev.tenon.formats.TextInput;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the top of a file to find its separator, its title lines and its header. Leaves the input at the first row. */
final class HeaderFinder {
    private static final int FIRST_LOOK_BYTES = 1 << 10;
    private static final int FULL_LOOK_BYTES = 64 << 10;
    private static final int ROWS_FOR_CONFIDENCE = 5;
    private static final int LINES_SEARCHED_FOR_KEY = 20;

    /** A line of an opening, taken as the header. The lines above it are titles. */
    private record Choice(Opening opening, int line) {
        int rowsBelow() {
            return opening.size() - line - 1;
        }

        int columns() {
            return opening.fieldCount(line);
        }
    }

    private final Inlet inlet;
    private final TextInput input;
    private final ReadOptions options;
    private final Set<String> keyNames = new HashSet<>();
    private final Bytes text = new Bytes();
    private final List<Opening> openings = new ArrayList<>();
    private long skippedLines;

    HeaderFinder(Inlet inlet, TextInput input, ReadOptions options) {
        this.inlet = inlet;
        this.input = input;
        this.options = options;
        for (Collection<String> names : List.of(
                inlet.context().purpose().names(),
                DeclaredTypes.columnNames(options.types()),
                options.columns().names())) {
            for (String name : names) {
                keyNames.add(Texts.looseName(name));
            }
        }
        keyNames.remove("");
    }

    Header find() {
        skipLines();
        boolean ended;
        Choice choice;
        int wanted = FIRST_LOOK_BYTES;
        do {
            throwIfPresent(ChunkSplitter.reserve(text, wanted));
            ended = !input.fill(text, wanted);
            readOpenings(ended);
            choice = choose();
            wanted = ChunkSplitter.grown(ChunkSplitter.grown(wanted));
        } while (!ended && !isSettled(choice));
        return header(choice);
    }

    private void skipLines() {
        for (boolean more = true; more && skippedLines < options.skip(); text.clear()) {
            more = input.fill(text, FULL_LOOK_BYTES);
            // The last byte is left for the next round, which can see whether an LF follows it.
            int end = more ? text.length() - 1 : text.length();
            text.add(0);
            int at = 0;
            for (; at < end && skippedLines < options.skip(); at++) {
                skippedLines += Lines.endsLine(text.array(), at) ? 1 : 0;
            }
            text.setLength(text.length() - 1);
            input.putBack(text, at);
        }
    }

    private void readOpenings(boolean whole) {
        if (whole) {
            Lines.endLast(text);
        }
        openings.clear();
        for (Dialect dialect : options.dialects()) {
            if (openings.isEmpty()
                    || Words.indexOf(text.array(), 0, text.length(), dialect.delimiter()) < text.length()) {
                Opening opening = new Opening(dialect, text, whole, inlet);
                Fault fault = opening.fault();
                if (opening.size() == 0 && fault != null && fault.code() == ErrorCode.LIMIT_EXCEEDED) {
                    throwIfPresent(fault);
                }
                openings.add(opening);
            }
        }
    }

    private boolean isSettled(Choice choice) {
        if (choice.columns() > 1
                && choice.rowsBelow() >= ROWS_FOR_CONFIDENCE
                && !choice.opening.onlyFirstFilled(choice.line)) {
            return true;
        }
        boolean sawEnough = choice.rowsBelow() >= 0 && (choice.rowsBelow() > 0 || choice.columns() > 1);
        return text.length() >= FULL_LOOK_BYTES && (sawEnough || choice.opening.fault() != null);
    }

    private Choice choose() {
        Opening widest = bestForFirstLine();
        Choice first = new Choice(widest, 0);
        if (widest.size() == 0 || !options.header() || options.skip() >= 0 || holdsKey(first)) {
            return first;
        }
        if (!widest.onlyFirstFilled(0) && widest.rowsFit(0, options.padRows())) {
            return first;
        }
        // Likewise, with no tab at all such a file has one column, whatever its values hold.
        boolean oneColumn = first.columns() == 1 && widest.dialect.delimiter() == '\t' && widest.rowsFit(0, false);
        Choice best = first;
        for (Opening opening : openings) {
            Choice titled = belowTitles(opening);
            if (titled != null && (!oneColumn || holdsKey(titled)) && (best.line == 0 || rank(titled) > rank(best))) {
                best = titled;
            }
        }
        return best;
    }

    private Opening bestForFirstLine() {
        Opening best = openings.get(0);
        // In a file that is named as tab-separated, one tab outweighs any commas in the names.
        if (best.dialect.delimiter() == '\t' && best.fieldCount(0) > 1) {
            return best;
        }
        for (Opening opening : openings) {
            best = meritOfFirstLine(opening) > meritOfFirstLine(best) ? opening : best;
        }
        return best;
    }

    /** Its fields, but a separator that cuts through quoted text, a decimal number or a named column comes last. */
    private int meritOfFirstLine(Opening opening) {
        if (opening.fieldCount(0) < 2) {
            return opening.fieldCount(0);
        }
        boolean doubtful = opening.dialect.delimiter() == options.notation().decimalMark() || opening.cutsQuotedText(0);
        return (doubtful ? 2 : 1 + opening.fieldCount(0)) + (holdsKey(new Choice(opening, 0)) ? 2 * Limits.COLUMNS : 0);
    }

    private int rank(Choice choice) {
        return choice.columns() + (holdsKey(choice) ? 2 * Limits.COLUMNS : 0);
    }

    /** The header, if the opening starts with title lines. */
    private @Nullable Choice belowTitles(Opening opening) {
        int line = 0;
        while (line < opening.size() && opening.onlyFirstFilled(line) && !holdsKey(new Choice(opening, line))) {
            line++;
        }
        Choice choice = new Choice(opening, line);
        if (line == 0 || choice.columns() < 2) {
            return null;
        }
        return holdsKey(choice) || opening.rowsFit(line, options.padRows()) ? choice : null;
    }

    private boolean holdsKey(Choice choice) {
        return keyIn(choice) != null;
    }

    private @Nullable String keyIn(Choice choice) {
        for (String value : keyNames.isEmpty() ? List.<String>of() : choice.opening.values(choice.line)) {
            if (keyNames.contains(Texts.looseName(value))) {
                return value;
            }
        }
        return null;
    }

    private Header header(Choice choice) {
        Opening opening = choice.opening;
        throwIfPresent(Fault.notText(text, inlet));
        int invalid =
                Utf8.firstInvalid(text.array(), 0, opening.size() == 0 ? text.length() : opening.end(choice.line));
        throwIfPresent(invalid < 0 ? null : Fault.notUtf8(text.array(), invalid, inlet));
        if (opening.size() == 0) {
            throwIfPresent(opening.fault());
            throw new TenonException(
                    ErrorCode.MALFORMED_INPUT,
                    inlet.name()
                            + (skippedLines > 0
                                    ? " has nothing after the lines that skip= passes over."
                                    : " is empty: it has no header line."));
        }
        if (choice.columns() > Limits.COLUMNS) {
            throwIfPresent(Fault.tooManyColumns(opening.start(choice.line)));
        }
        List<String> names = opening.values(choice.line);
        List<String> titles = new ArrayList<>();
        for (int line = 0; line < choice.line; line++) {
            titles.add(opening.values(line).get(0));
        }
        if (options.header() && !holdsKey(choice)) {
            refuseKeyFurtherDown(choice);
            refuseDoubtfulTitles(choice, names);
        }
        int firstRow = options.header() ? opening.end(choice.line) : opening.start(choice.line);
        input.putBack(text, firstRow);
        return new Header(
                opening.dialect,
                options.header() ? names : Collections.nCopies(names.size(), ""),
                linesAbove(firstRow),
                titles,
                opening.emptyRowsAbove(choice.line));
    }

    private void refuseKeyFurtherDown(Choice choice) {
        int headerStart = choice.opening.start(choice.line);
        for (Opening opening : openings) {
            for (int line = 0; line < Math.min(opening.size(), LINES_SEARCHED_FOR_KEY); line++) {
                String key = opening.start(line) > headerStart ? keyIn(new Choice(opening, line)) : null;
                if (key != null) {
                    long above = linesAbove(opening.start(line));
                    throwIfPresent(new Fault(
                            headerStart,
                            ErrorCode.UNKNOWN_COLUMN,
                            "this line was taken for the header, but has no column " + Phrases.quote(key) + ". Line "
                                    + (above + 1) + " has. If that is the header, read " + withSkip(above) + "."));
                }
            }
        }
    }

    /** With no key name to go by, the "titles" may be the first values of one column, and the "header" a row. */
    private void refuseDoubtfulTitles(Choice choice, List<String> names) {
        boolean startsWithNumber =
                Numbers.addCanonical(Span.of(names.get(0)), options.notation().decimalMark(), new Bytes());
        boolean fewRows = choice.rowsBelow() == 0 || choice.line > Math.max(ROWS_FOR_CONFIDENCE, choice.rowsBelow());
        if (choice.line > 0 && (startsWithNumber || (fewRows && choice.opening.fieldCount(0) == 1))) {
            int start = choice.opening.start(choice.line);
            throwIfPresent(Fault.malformed(
                    start,
                    "this may be a header below title lines, or a row. Say which with " + withSkip(linesAbove(start))
                            + " or " + withSkip(0) + "."));
        }
    }

    private String withSkip(long lines) {
        return Phrases.withOption(inlet.location(), "skip=" + lines);
    }

    private long linesAbove(int offset) {
        return skippedLines + Lines.count(text.array(), 0, offset);
    }

    private void throwIfPresent(@Nullable Fault fault) {
        if (fault != null) {
            throw fault.in(inlet, text.array(), skippedLines);
        }
    }
}
