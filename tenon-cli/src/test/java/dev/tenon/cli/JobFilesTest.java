package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files a job may write, and when they appear. */
class JobFilesTest extends Shell {
    private static final String COPY =
            "version: 1 / steps: / - {command: convert, inputs: joined.jsonl, out: copy.csv} / ";
    private static final String STREAM = "- {command: stream, inputs: [copy.csv, r.csv], on: k, context: right, ";

    @BeforeEach
    void writeInputs() throws IOException {
        write("joined.jsonl", "{\"k\":1}");
        write("r.csv", "k,b / 1,x");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            out: joined.jsonl | '' | is the input
            out-dir: . | '' | is the input
            out: o.csv, summary: job.yaml | '' | is the input
            out: o.csv, errors: copy.csv | '' | Two outputs
            out: o.csv | ' --summary @joined.jsonl' | is the input
            out: o.csv | ' --summary @r.csv' | r.csv
            """)
    void aStreamReplacesNoOtherFileOfItsJob(String outputs, String options, String cause) throws IOException {
        write("job.yaml", COPY + STREAM + outputs + "}");
        for (String command : List.of("run @job.yaml --check", "run @job.yaml")) {
            assertThat(tenon(command + options)).as(command).isEqualTo(2);
            assertThat(err).contains("line 4", cause);
            assertThat(folder.toFile().list()).hasSize(3);
            assertThat(read("joined.jsonl") + read("r.csv")).isEqualTo("{\"k\":1}k,b / 1,x");
        }
    }

    @Test
    void aStreamFollowsTheOtherStepsAndIsInTheSummary() throws IOException {
        write("job.yaml", COPY + STREAM + "out-dir: result, state: state}");
        succeeds("run @job.yaml --check --summary @s.json");
        assertThat(folder.toFile().list()).hasSize(3);

        succeeds("run @job.yaml --summary @s.json --report @r.html");
        assertThat(read("result/joined.jsonl")).contains("\"R_b\":\"x\"");
        assertThat(read("s.json").replaceAll("[\\s/\"]", ""))
                .startsWith("{steps:[{id:convert,command:convert,input_rows:[1],")
                .contains("{id:stream,command:stream,left_rows:1,");
        assertThat(folder.resolve("r.html")).isNotEmptyFile();
    }

    @Test
    void noStepReadsAStreamsFile() throws IOException {
        write("job.yaml", COPY + STREAM + "out: o.csv} / - {command: show, inputs: o.csv}");
        assertThat(tenon("run @job.yaml --check")).isEqualTo(2);
        assertThat(err).contains("line 5", "No step can read the stream");
    }

    @Test
    void theReportAndSummaryStandOrFallWithTheJobsFiles() throws IOException {
        write("job.yaml", COPY);
        assertThat(tenon("run @job.yaml --summary @copy.csv")).isEqualTo(2);
        assertThat(err).contains("Two outputs");

        Files.createSymbolicLink(folder.resolve("r.html"), folder.resolve("joined.jsonl"));
        assertThat(tenon("run @job.yaml --report @r.html")).isEqualTo(2);
        assertThat(folder.resolve("copy.csv")).doesNotExist();
        assertThat(read("joined.jsonl")).isEqualTo("{\"k\":1}");
    }

    @Test
    void standardOutputWithOptionsIsStillPrinting() throws IOException {
        write(
                "job.yaml",
                "version: 1 / steps: / - {command: convert, inputs: r.csv} / - {command: convert, inputs: r.csv, out: '-?format=tsv'}");
        assertThat(tenon("run @job.yaml --check")).isEqualTo(2);
        assertThat(err).contains("line 4", "print");
    }
}
