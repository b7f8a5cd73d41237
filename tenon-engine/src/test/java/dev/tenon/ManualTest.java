package dev.tenon;

class ManualTest extends Folder {
    /** The examples go on from one another, and name files that are not there, so they are compiled rather than run. */
    @Test
    void theLibrarysExamplesCompile() throws IOException {
        List<String> examples = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/library.md")))
                .results()
                .map(block -> "{" + block.group(1) + "}\n")
                .toList();
        Path source = Files.writeString(
                folder.resolve("Examples.java"),
                Stream.of(
                                "dev.tenon",
                                "dev.tenon.spec",
                                "dev.tenon.result",
                                "dev.tenon.transform",
                                "java.math",
                                "java.time",
                                "java.util",
                                "java.nio.file")
                        .map(name -> "import " + name + ".*;")
                        .collect(Collectors.joining(
                                "",
                                "",
                                "class Examples { void all() throws Exception {\n" + String.join("", examples)
                                        + "}}")));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        assertThat(examples).hasSizeGreaterThan(5);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, errors, "-proc:none", "-d", folder.toString(), source.toString()))
                .as(() -> errors.toString(UTF_8))
                .isZero();
    }
}
