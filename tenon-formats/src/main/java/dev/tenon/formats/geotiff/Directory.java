package dev.tenon.formats.geotiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.Blocks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The tags of a TIFF's or BigTIFF's first image. Later ones are its overviews and masks. */
final class Directory {
    /** By the code of a tag's type. */
    private static final int[] VALUE_BYTES = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};

    private static final int FLOAT = 11;
    private static final int DOUBLE = 12;

    private record Entry(int type, long count, long position) {}

    final ByteOrder order;
    private final Blocks file;
    private final Map<Integer, Entry> entries = new HashMap<>();

    Directory(Blocks file) throws IOException {
        this.file = file;
        ByteBuffer header = file.read(0, Math.min(16, file.size()), new Bytes());
        int mark = header.remaining() < 16 ? 0 : header.getShort();
        order = mark == 0x4D4D ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        int version = mark == 0x4D4D || mark == 0x4949 ? header.order(order).getShort() : 0;
        if (version != 42 && version != 43) {
            throw new Malformed("it does not start as a TIFF does");
        }
        int word = version == 43 ? 8 : 4;
        int countBytes = version == 43 ? 8 : 2;
        long position = unsigned(header.position(word), word);
        long count = Math.min(1 << 16, unsigned(read(position, countBytes), countBytes));
        ByteBuffer list = read(position + countBytes, count * (4 + 2 * word));
        while (list.hasRemaining()) {
            int code = (int) unsigned(list, 2);
            int type = (int) unsigned(list, 2);
            long values = unsigned(list, word);
            long inline = position + countBytes + list.position();
            long elsewhere = unsigned(list, word);
            if (type < VALUE_BYTES.length && VALUE_BYTES[type] > 0 && values > 0 && values < 1L << 40) {
                entries.put(code, new Entry(type, values, values * VALUE_BYTES[type] <= word ? inline : elsewhere));
            }
        }
    }

    private ByteBuffer read(long position, long length) throws IOException {
        return file.read(position, length, new Bytes()).order(order);
    }

    private static long unsigned(ByteBuffer in, int bytes) {
        return switch (bytes) {
            case 1 -> in.get() & 0xFFL;
            case 2 -> in.getShort() & 0xFFFFL;
            case 4 -> in.getInt() & 0xFFFFFFFFL;
            default -> in.getLong();
        };
    }

    boolean has(Tag tag) {
        return entries.containsKey(tag.code);
    }

    /** Empty if there is no such tag. */
    ByteBuffer bytes(Tag tag) throws IOException {
        Entry entry = entries.get(tag.code);
        return entry == null ? ByteBuffer.allocate(0) : read(entry.position, entry.count * VALUE_BYTES[entry.type]);
    }

    String text(Tag tag) throws IOException {
        return UTF_8.decode(bytes(tag)).toString().replace("\0", "");
    }

    /** Any place in a file is small enough for a double to hold it exactly. */
    double[] numbers(Tag tag) throws IOException {
        Entry entry = entries.getOrDefault(tag.code, new Entry(DOUBLE, 0, 0));
        ByteBuffer in = bytes(tag);
        double[] numbers = new double[(int) entry.count];
        Arrays.setAll(
                numbers,
                i -> entry.type == DOUBLE
                        ? in.getDouble()
                        : entry.type == FLOAT ? in.getFloat() : (double) unsigned(in, VALUE_BYTES[entry.type]));
        return numbers;
    }

    /** A tag's first number, which must be positive. */
    int count(Tag tag, int otherwise) throws IOException {
        double value = has(tag) ? numbers(tag)[0] : otherwise;
        if (!(value >= 1)) {
            throw new Malformed("its " + Phrases.keyword(tag) + " tag is missing or zero");
        }
        return (int) value;
    }
}
