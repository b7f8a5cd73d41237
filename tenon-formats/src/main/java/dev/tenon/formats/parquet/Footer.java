package dev.tenon.formats.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.text.Malformed;
import dev.tenon.formats.Blocks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Reads and writes the metadata at a file's end. */
final class Footer {
    static final String MAGIC = "PAR1";

    private Footer() {}

    static FileMetaData read(Blocks file) throws IOException {
        Bytes bytes = new Bytes();
        int length = file.size() < 12 ? 0 : file.read(file.size() - 8, 8, bytes).getInt();
        String magic = new String(bytes.array(), 4, 4, ISO_8859_1);
        if (magic.equals("PARE")) {
            throw new Malformed("it is encrypted, which Tenon does not read");
        } else if (!magic.equals(MAGIC) || length <= 0) {
            throw new Malformed("it does not end as a Parquet file does. It is of another format, or was cut short");
        }
        file.read(file.size() - 8 - length, length, bytes);
        FileMetaData footer;
        try {
            // Thrift holds what it allocates to this size.
            footer = Util.readFileMetaData(new ByteArrayInputStream(bytes.array(), 0, length), (int)
                    Math.min(Integer.MAX_VALUE, 4096 + 8L * length));
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw new Malformed("its metadata is damaged");
        }
        if (footer.row_groups.stream().anyMatch(group -> group.num_rows < 0)) {
            throw new Malformed("its metadata is damaged: a row group has fewer than no rows");
        }
        return footer;
    }

    static void write(
            List<SchemaElement> columns,
            int columnCount,
            List<RowGroup> groups,
            List<KeyValue> metadata,
            OutputStream out)
            throws IOException {
        List<SchemaElement> schema = new ArrayList<>(List.of(new SchemaElement("schema").setNum_children(columnCount)));
        schema.addAll(columns);
        FileMetaData footer = new FileMetaData(
                        1,
                        schema,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by("tenon version "
                        + Objects.requireNonNullElse(Footer.class.getPackage().getImplementationVersion(), "0.1.0")
                        + " (build 0)")
                .setColumn_orders(columns.stream()
                        .filter(SchemaElement::isSetType)
                        .map(leaf -> ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))
                        .toList());
        if (!metadata.isEmpty()) {
            footer.setKey_value_metadata(metadata);
        }
        Bytes bytes = new Bytes();
        Util.writeFileMetaData(footer, bytes.asStream());
        bytes.addWord(bytes.length(), 4);
        bytes.add(MAGIC);
        out.write(bytes.array(), 0, bytes.length());
    }
}
