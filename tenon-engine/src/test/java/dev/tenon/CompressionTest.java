package dev.tenon;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CompressionTest extends Folder {
    @Test
    void zerosMayFollowTheLastGzipMemberAndNoOther() throws IOException {
        convert(write("a.csv", "k / 1"), "a.csv.gz");
        Path file = folder.resolve("a.csv.gz");
        byte[] member = Files.readAllBytes(file);
        Files.write(file, member, APPEND);
        Files.write(file, new byte[70_000], APPEND);
        assertThat(csv("a.csv.gz")).isEqualTo("k / 1 / k / 1");

        Files.write(file, member, APPEND);
        assertThatThrownBy(() -> csv("a.csv.gz")).hasMessageContaining("zeros between its parts");
    }
}
