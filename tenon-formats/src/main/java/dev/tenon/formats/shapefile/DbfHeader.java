package dev.tenon.formats.shapefile;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.formats.Blocks;
import dev.tenon.formats.Inlet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The top of a dBASE table. */
record DbfHeader(long records, int headerBytes, int recordBytes, List<DbfField> fields, Charset charset) {
    static final int END_OF_FIELDS = 0x0D;
    private static final int LANGUAGE_BYTE = 29;

    /** Each code page, and the language bytes that stand for it. */
    private static final String LANGUAGES =
            "437:01 09 0B 0D 0F 11 15 18 19 1B;850:02 0A 0E 10 12 14 16 1A 1D 25 37;1252:03 57 58 59;865:08 17 66;"
                    + "932:13 7B;863:1C 6C;852:1F 22 23 40 64 87;860:24;866:26 65;936:4D 7A;949:4E 79;950:4F 78;874:50 7C;861:67;"
                    + "737:6A 86;857:6B 88;1255:7D;1256:7E;1250:C8;1251:C9;1254:CA;1253:CB;1257:CC";

    /** The encoding is the one given, or else that of the code page's text, the language byte, or UTF-8. */
    static DbfHeader read(Blocks file, @Nullable Charset given, String codePage, Inlet inlet) throws IOException {
        Bytes bytes = new Bytes();
        ByteBuffer start = file.read(0, DbfField.DESCRIPTOR_BYTES, bytes);
        long records = Integer.toUnsignedLong(start.getInt(4));
        int headerBytes = Short.toUnsignedInt(start.getShort(8));
        int recordBytes = Short.toUnsignedInt(start.getShort(10));
        Charset charset =
                given != null ? given : charset(codePage.isEmpty() ? language(start.get(LANGUAGE_BYTE)) : codePage);
        DbfText text = new DbfText(charset, inlet);
        byte[] data = file.read(0, headerBytes, bytes).array();
        List<DbfField> fields = new ArrayList<>();
        for (int at = DbfField.DESCRIPTOR_BYTES;
                at + DbfField.DESCRIPTOR_BYTES <= headerBytes && data[at] != END_OF_FIELDS;
                at += DbfField.DESCRIPTOR_BYTES) {
            String name = text.toUtf8(
                            new Span().set(data, at, Words.indexOf(data, at, at + DbfField.NAME_BYTES + 1, (byte) 0)),
                            true)
                    .toString()
                    .stripTrailing();
            fields.add(new DbfField(name, (char) (data[at + 11] & 0xFF), data[at + 16] & 0xFF, data[at + 17] & 0xFF));
        }
        if (fields.stream().mapToInt(DbfField::width).sum() >= recordBytes) {
            throw new Malformed("its .dbf is damaged: the fields are wider than a record");
        } else if (headerBytes + records * recordBytes > file.size()) {
            throw new Malformed("its .dbf has fewer than the " + Phrases.count(records, "record")
                    + " that it states, as a file that was cut short does");
        }
        return new DbfHeader(records, headerBytes, recordBytes, fields, charset);
    }

    private static String language(byte id) {
        String hex = HexFormat.of().withUpperCase().toHexDigits(id);
        for (String entry : LANGUAGES.split(";", -1)) {
            if (List.of(entry.split("[: ]", -1)).contains(hex)) {
                return entry.substring(0, entry.indexOf(':'));
            }
        }
        return "UTF-8";
    }

    private static Charset charset(String codePage) {
        String name = codePage.toUpperCase(Locale.ROOT)
                .replaceFirst("^(ANSI|OEM|CP)[ -]?", "")
                .replaceFirst("^(ISO)?[ _-]?8859[ _-]?(\\d+)$", "ISO-8859-$2")
                .replaceFirst("^(65001|UTF[ _]8)$", "UTF-8");
        for (String prefix : name.matches("\\d+") ? List.of("windows-", "ms", "cp") : List.of("")) {
            if (name.matches("[A-Z0-9][\\w-]*") && Charset.isSupported(prefix + name)) {
                return Charset.forName(prefix + name);
            }
        }
        throw new Malformed("its .cpg names the encoding " + Phrases.quote(codePage)
                + ", which is not known. Name one with encoding=");
    }
}
