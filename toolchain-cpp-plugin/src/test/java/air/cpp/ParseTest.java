package air.cpp;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.cpp.diagnostics.Faults;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParseTest {
    private static CppProject project;

    @BeforeAll
    static void start(@TempDir Path folder) {
        project = CppProject.in(folder).file("a.cpp", "").file("src/a.cpp", "").file("config.h", "");
    }

    @AfterAll
    static void stop() {
        project.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.cpp                         | .            | a.cpp
            a.cpp                         | src          | src/a.cpp
            a.cpp                         | /ci/job/src  | src/a.cpp
            ../src/a.cpp                  | /ci/job/out  | src/a.cpp
            /ci/job/src/a.cpp             | .            | src/a.cpp
            /ci/job/config.h              | /ci/job/out  | config.h
            /ci/zlib/config.h             | .            | /ci/zlib/config.h
            /ci/job/_deps/x-src/src/a.cpp | /ci/job      | /ci/job/_deps/x-src/src/a.cpp
            /usr/include/x/src/a.cpp      | .            | /usr/include/x/src/a.cpp
            gone.cpp                      | /ci/job      | gone.cpp
            """)
    void mapsAPathIntoThisProjectWhereItCan(String printed, String cwd, String file) {
        assertThat(parse(printed + ":3:1: error: x\n", cwd)
                        .at("/diagnostics/0/file")
                        .asText())
                .isEqualTo(file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc", "clang"})
    void pointsOutOfTheLibraryEvenWithoutTheSources(String compiler) throws IOException {
        JsonNode found = parse(Files.readString(Path.of("src/test/corpus", compiler, "sort/output.log")), ".")
                .path("diagnostics");

        assertThat(found.valueStream().map(error -> error.path("file").asText() + ":" + error.path("line")))
                .containsExactly("main.cpp:6");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-03-01T10:15:42.1234567Z ##[error]",
                "2025-03-01T10:15:42.123456Z 01E ",
                "10:15:42 ",
                "[10:15:42] ",
                "[build] ",
                "fetching 10%\rfetching 90%\r"
            })
    void readsPastAPrefix(String prefix) {
        assertThat(parse(prefix + "a.cpp:3:1: error: x\n", ".")
                        .at("/diagnostics/0/file")
                        .asText())
                .isEqualTo("a.cpp");
    }

    @Test
    void readsALogThatWasCopiedFromAWebPage() {
        assertThat(parse("a.cpp:3:1: error: no x\n".replace(' ', '\u00a0'), ".")
                        .at("/diagnostics/0/message")
                        .asText())
                .isEqualTo("no x");
    }

    @Test
    void saysWhenItLeftSomeOut() {
        String warnings = IntStream.rangeClosed(1, Faults.MOST_OF_A_KIND)
                .mapToObj(line -> "a.cpp:" + line + ":1: warning: meh\n")
                .collect(joining());
        JsonNode more = parse(warnings + "a.cpp:1:2: warning: meh\n", ".");

        assertThat(parse(warnings + warnings, ".").path("truncated").asBoolean())
                .isFalse();
        assertThat(more.path("truncated").asBoolean()).isTrue();
        assertThat(more.at("/notes/0").asText()).contains("200 warnings");
    }

    @Test
    void readsALongReportInJsonUpToWhereItBreaksOff() {
        String error = """
                {"kind": "error", "locations": [{"caret": {"file": "a.cpp", "line": %d}}], "message": "x", "label": "%s"}, \
                """;
        String report = "[" + error.formatted(1, "y".repeat(50_000)) + error.formatted(2, "") + "{\"kind\": \"err";

        assertThat(parse(report, ".").path("diagnostics").findValuesAsText("line"))
                .containsExactly("1", "2");
    }

    @Test
    void refusesWhatIsNoLog() {
        assertThatThrownBy(
                        () -> project.call("cpp.parse", "{'path': 'lost.log'}").orElseThrow())
                .hasMessageContaining("lost.log does not exist");
        assertThatThrownBy(() -> project.call("cpp.parse", "{'path': 'src'}").orElseThrow())
                .hasMessageContaining("src is not a file");
    }

    @Test
    void survivesLinesThatWereCutAndSpliced() throws IOException {
        var lines = new ArrayList<String>();
        try (Stream<Path> files = Files.walk(Path.of("src/test/corpus"))) {
            for (Path log :
                    files.filter(file -> file.endsWith("output.log")).sorted().toList()) {
                lines.addAll(Files.readAllLines(log));
            }
        }
        var random = new Random(7);
        var log = new StringBuilder("a.cpp:3:1: error: first\n");
        for (int i = 0; i < 20_000; i++) {
            String head = lines.get(i % lines.size());
            String tail = lines.get(random.nextInt(lines.size()));
            log.append(head, 0, random.nextBoolean() ? head.length() : random.nextInt(head.length() + 1))
                    .append(random.nextBoolean() ? "" : tail.substring(random.nextInt(tail.length() + 1)))
                    .append('\n');
        }

        assertThat(parse(log.toString(), ".").path("diagnostics").findValuesAsText("message"))
                .contains("first");
    }

    private static JsonNode parse(String log, String cwd) {
        return project.file("saved.log", log)
                .call("cpp.parse", "{'path': 'saved.log', 'cwd': '" + cwd + "'}")
                .orElseThrow();
    }
}
