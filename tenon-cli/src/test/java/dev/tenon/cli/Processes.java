package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs shell scripts in a folder of their own, with the real launcher on the path. */
@Timeout(600)
abstract class Processes {
    static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

    @TempDir
    Path folder;

    record Outcome(int status, String out, String err) {}

    @BeforeAll
    static void build() throws IOException, InterruptedException {
        Process launcher = new ProcessBuilder(PROJECT + "/tenon", "--version")
                .redirectErrorStream(true)
                .start();
        assertThat(launcher.getInputStream().readAllBytes()).asString(UTF_8).containsPattern("(?m)^tenon \\d");
        assertThat(launcher.waitFor()).isZero();
    }

    @AfterEach
    void unlink() throws IOException {
        Files.delete(folder.resolve("bin/tenon"));
    }

    @BeforeEach
    void link() throws IOException {
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("bin")).resolve("tenon"), PROJECT.resolve("tenon"));
        Files.createDirectory(folder.resolve("work"));
    }

    ProcessBuilder shell(String script) {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", "set -o pipefail; " + script)
                .directory(folder.resolve("work").toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().merge("PATH", folder + "/bin", (path, bin) -> bin + ":" + path);
        builder.environment().put("LC_ALL", "C");
        return builder;
    }

    Outcome outcome(Process process) throws IOException, InterruptedException {
        return new Outcome(
                process.waitFor(), Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
    }

    Outcome run(String script) throws IOException, InterruptedException {
        return outcome(shell(script).start());
    }
}
