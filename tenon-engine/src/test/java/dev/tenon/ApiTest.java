package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The API is what the manual shows. */
class ApiTest {
    private static final Pattern MEMBER =
            Pattern.compile("(?m)(@hidden\\s+\\*/\\s+)?^ {4}public [^(=;{]* (\\w+)\\(([^)]*)");

    static List<Path> sources() throws IOException {
        try (Stream<Path> engine = Files.walk(Path.of("src/main/java"));
                Stream<Path> core = Files.walk(Path.of("../tenon-core/src/main/java"))) {
            return Stream.concat(engine, core)
                    .filter(file -> file.toString()
                            .replace('\\', '/')
                            .matches(".*/dev/tenon(/spec|/result|/transform)?/\\w+\\.java"))
                    .filter(ApiTest::isPublic)
                    .toList();
        }
    }

    private static boolean isPublic(Path source) {
        try {
            return Files.readString(source).contains("\npublic ");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @MethodSource("sources")
    void whatIsPublicIsInTheManual(Path file) throws IOException {
        String source = Files.readString(file);

        String manual = Files.readString(Path.of("../docs/library.md"));
        List<String> words = Pattern.compile("\\W+").splitAsStream(manual).toList();
        assertThat(words).contains(file.getFileName().toString().replace(".java", ""));

        List<String> internalTypes = Pattern.compile("import dev\\.tenon\\.(?:core|engine|formats)[\\w.]*\\.(\\w+);")
                .matcher(source)
                .results()
                .map(name -> name.group(1))
                .toList();
        MEMBER.matcher(source)
                .results()
                .filter(member -> member.group(1) == null)
                .forEach(member -> {
                    assertThat(member.group().split("\\W+")).noneMatch(internalTypes::contains);
                    if (file.getParent().endsWith("tenon")
                            && !member.group(2).equals("toString")
                            && !member.group(2).equals("close")) {
                        assertThat(words.contains(member.group(2)))
                                .as("the manual has " + member.group(2))
                                .isTrue();
                    }
                });
    }
}
