package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in a folder of their own. */
abstract class Shell {
    @TempDir
    Path folder;

    String out = "";
    String err = "";

    /** In the text, " / " ends a line. */
    void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text.replace(" / ", "\n") + "\n");
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name)).stripTrailing().replace("\n", " / ");
    }

    /** An at sign is the folder. What it reports has single quotes for double ones. */
    int tenon(String command) {
        return tenon(List.of(command.split(" ", -1)));
    }

    int tenon(List<String> words) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        ByteArrayOutputStream reported = new ByteArrayOutputStream();
        int status = Main.run(
                words.stream().map(word -> word.replace("@", folder + "/")).toList(),
                new Terminal(new PrintStream(printed, true, UTF_8), new PrintStream(reported, true, UTF_8)));
        out = printed.toString(UTF_8);
        err = reported.toString(UTF_8).replace('"', '\'');
        return status;
    }

    void succeeds(String command) {
        assertThat(tenon(command)).as(() -> err).isZero();
    }
}
