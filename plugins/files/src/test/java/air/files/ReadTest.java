package air.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadTest extends ProjectTest {
    @Test
    void givesTheContentAndRecordsItsHash() throws IOException {
        project.put("a.txt", "abc");

        JsonNode read = project.ok("fs.read", "path", "./a.txt");

        String sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assertThat(read.path("content").asText()).isEqualTo("abc");
        assertThat(read.path("sha256").asText()).isEqualTo(sha256);
        JsonNode observed = project.air.events().single("fs.observed").payload();
        assertThat(observed.path("path").asText()).isEqualTo("a.txt");
        assertThat(observed.path("sha256").asText()).isEqualTo(sha256);
        project.air.assertReplayable();
    }

    @Test
    void pagesAddUpToTheFile() throws IOException {
        String text = IntStream.range(0, 3000)
                .mapToObj(i -> "line " + i + "-".repeat(i % 60))
                .collect(joining("\n"));
        project.put("long.txt", text);

        var whole = new StringBuilder();
        for (int offset = 1; offset > 0; ) {
            JsonNode page = project.ok("fs.read", "path", "long.txt", "offset", offset);
            assertThat(page.toString().length()).isLessThan(32 << 10);
            whole.append(page.path("content").asText());
            offset = page.path("next_offset").asInt();
        }

        assertThat(whole).hasToString(text);
        assertThat(project.ok("fs.read", "path", "long.txt", "offset", 2, "limit", 2)
                        .path("content")
                        .asText())
                .isEqualTo("line 1-\nline 2--\n");
        assertThat(project.failure("fs.read", "path", "long.txt", "offset", 3001))
                .contains("last line is 3000");
    }

    @Test
    void cutsALineThatFillsAPageAndSaysSo() throws IOException {
        project.put("min.js", "x".repeat(100_000) + "\nnext\n");

        JsonNode page = project.ok("fs.read", "path", "min.js");

        assertThat(page.path("note").asText()).contains("Line 1 is cut");
        assertThat(page.path("next_offset").asInt()).isEqualTo(2);
    }

    @Test
    void hidesTheByteOrderMarkAndUniformCrs() throws IOException {
        project.put("dos.h", BOM + "a\r\nb\r\n");
        project.put("mixed.h", "a\r\nb\n");
        project.put("empty.h", "");

        assertThat(project.ok("fs.read", "path", "dos.h").path("content").asText())
                .isEqualTo("a\nb\n");
        assertThat(project.ok("fs.read", "path", "mixed.h").path("content").asText())
                .isEqualTo("a\r\nb\n");
        assertThat(project.ok("fs.read", "path", "empty.h").path("total_lines").asInt(-1))
                .isZero();
    }

    @Test
    void namesABinaryFileOfAnySizeButChangesNonePastTheLimit() throws IOException {
        try (var file = new RandomAccessFile(project.file("big.o").toFile(), "rw")) {
            file.setLength((64 << 20) + 1);
        }

        JsonNode read = project.ok("fs.read", "path", "big.o");

        assertThat(read.path("content").asText()).isEmpty();
        assertThat(read.path("note").asText()).contains("big.o is a binary file of 67108865 bytes");
        assertThat(project.failure("fs.write", "path", "big.o", "content", "")).contains("64 MiB");
    }

    @Test
    void opensNothingButRegularFiles() throws Exception {
        project.run("mkfifo", "pipe");
        Files.createSymbolicLink(project.file("loop"), Path.of("loop"));

        assertThat(project.failure("fs.read", "path", "pipe")).contains("a pipe");
        assertThat(project.failure("fs.write", "path", "pipe", "content", "x")).contains("a pipe");
        assertThat(project.failure("fs.read", "path", ".")).contains("is a folder");
        assertThat(project.failure("fs.read", "path", "absent")).contains("absent does not exist");
        assertThat(project.call("fs.read", "path", "loop").status()).isEqualTo(ToolResult.Status.ERROR);
        assertThat(project.ok("fs.grep", "pattern", "x").path("matches")).isEmpty();
    }
}
