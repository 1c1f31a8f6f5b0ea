package air.files;

import static org.assertj.core.api.Assertions.assertThat;

import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SearchTest extends ProjectTest {
    @Test
    void ignoresWhatGitIgnores() throws Exception {
        project.run("git", "init", "-q");
        project.put(".git/info/exclude", "private\n");
        project.put(
                ".gitignore",
                BOM
                        + "# c\r\n*.o\r\n!keep.o\r\n/top\r\nbuild*/\r\ndoc/**/gen\r\nlogs/**\r\n**/tmp  \r\n\\#x\r\nv[0-9]\r\nw[![:alpha:]]\r\n{a,b}\r\nq?\r\nx**y\r\n");
        project.put("sub/.gitignore", "!*.o\n/local\n");
        for (String name :
                "a.o keep.o sub/b.o top sub/top build-x/f sub/build doc/gen doc/a/b/gen doc/gens logs/a/b x/tmp/f #x v1 vx w1 wa a {a,b} q1 q12 xay sub/local local private"
                        .split(" ")) {
            project.put(name, "");
        }

        assertThat(texts(project.ok("fs.glob", "pattern", "*").path("paths")))
                .containsExactlyInAnyOrderElementsOf(project.run("git", "ls-files", "-o", "--exclude-standard")
                        .lines()
                        .toList());
        assertThat(glob("*", "path", "build-x")).containsExactly("build-x/f");
        assertThat(glob("*.o", "include_ignored", true)).containsExactly("a.o", "keep.o", "sub/b.o");
        assertThat(glob("*", "path", "doc")).containsExactly("doc/gens");
    }

    @Test
    void globsMatchNamesAnywhereAndPathsFromTheTop() throws IOException {
        for (String name : List.of("a.h", "src/a.cpp", "src/x/b.cpp", "src/x/b.h")) {
            project.put(name, "");
        }

        assertThat(glob("*.h")).containsExactly("a.h", "src/x/b.h");
        assertThat(glob("./*.h")).containsExactly("a.h");
        assertThat(glob("src/**/*.cpp")).containsExactly("src/a.cpp", "src/x/b.cpp");
        assertThat(glob("x/*.{h,cpp}", "path", "src")).containsExactly("src/x/b.cpp", "src/x/b.h");
        assertThat(project.failure("fs.glob", "pattern", "*.{h")).contains("is not a glob");
        assertThat(project.failure("fs.glob", "pattern", "*", "path", "absent")).contains("does not exist");
    }

    @Test
    void listsTypesAndFollowsNoLink() throws IOException {
        project.put("src/a.cpp", "abc");
        Files.createSymbolicLink(project.file("src/up"), Path.of(".."));

        assertThat(project.ok("fs.list", "path", "src", "depth", 9).path("entries"))
                .hasToString("""
                [{"path":"src/a.cpp","type":"file","size_bytes":3},{"path":"src/up","type":"symlink","target":".."}]""");
        assertThat(project.ok("fs.list").findValuesAsText("path")).containsExactly(".air", "src");
    }

    @Test
    void grepGivesLinesWithContextInPages() throws IOException {
        project.put("a.cpp", BOM + "int a;\r\nlong b;\r\nint c;\r\n");
        project.put("b.h", "x".repeat(5000) + " INT d(1);");

        JsonNode first = project.ok("fs.grep", "pattern", "^int \\w;$", "context", 1, "limit", 1);
        JsonNode second = project.ok(
                "fs.grep",
                "pattern",
                "^int \\w;$",
                "offset",
                first.path("next_offset").asInt());

        assertThat(first.path("matches"))
                .hasToString("[{\"path\":\"a.cpp\",\"line\":1,\"text\":\"int a;\",\"after\":[\"long b;\"]}]");
        assertThat(second.findValuesAsText("line")).containsExactly("3");
        assertThat(second.has("next_offset")).isFalse();
        assertThat(project.ok("fs.grep", "pattern", "int", "ignore_case", true, "first_per_file", true)
                        .findValuesAsText("path"))
                .containsExactly("a.cpp", "b.h");
        assertThat(project.ok("fs.grep", "pattern", "d(1", "literal", true, "glob", "*.h")
                        .at("/matches/0/text")
                        .asText())
                .startsWith("[...]")
                .endsWith("INT d(1);")
                .hasSizeLessThan(500);
        assertThat(project.failure("fs.grep", "pattern", "d(1")).contains("set literal");
        assertThat(project.ok("fs.grep", "pattern", "(x+x+)+y").path("matches")).isEmpty();
    }

    @Test
    void manyMatchesStayWithinAPage() throws IOException {
        project.put("a", ("m".repeat(300) + "\n").repeat(2000));

        JsonNode page = project.ok("fs.grep", "pattern", "m", "limit", 2000);

        assertThat(page.toString().length()).isLessThan(32 << 10);
        assertThat(page.path("next_offset").asInt())
                .isEqualTo(page.path("matches").size());
    }

    @Test
    void credentialsAndBinariesAreCountedAndNotShown() throws IOException {
        project.put(".env", "TOKEN=secret");
        project.put("a.o", "\0TOKEN");
        Files.createSymbolicLink(project.file("alias"), Path.of(".env"));

        JsonNode found = project.ok("fs.grep", "pattern", "TOKEN");

        assertThat(found.path("matches")).isEmpty();
        assertThat(found.path("skipped")).hasToString("{\"withheld\":1,\"ignored\":1,\"binary\":1}");
        assertThat(glob("*")).containsExactly("a.o");
        ToolResult copy = project.call("fs.patch", "patch", "diff --git a/.env b/c\ncopy from .env\ncopy to c\n");
        assertThat(copy.status()).isEqualTo(ToolResult.Status.DENIED);
        assertThat(project.air.events().all().toString()).doesNotContain("secret");
    }

    @Test
    void aDeniedFolderIsNotEntered() throws IOException {
        project.put("src/priv/sub/deep/a", "x");
        project.put("src/b", "x");
        project.rules("[{action: deny, path: priv}]");
        restart(host -> host);

        JsonNode listed = project.ok("fs.list", "path", "src", "depth", 3);

        assertThat(listed.findValuesAsText("path")).containsExactly("src/b");
        assertThat(listed.path("skipped")).hasToString("{\"withheld\":1}");
    }

    @Test
    void aNegatedGlobLeavesOutFilesAndFolders() throws IOException {
        for (String name : List.of("a.h", "src/a.cpp", "src/x/b.cpp")) {
            project.put(name, "int");
        }

        assertThat(project.ok("fs.grep", "pattern", "int", "glob", "!*.h").findValuesAsText("path"))
                .containsExactly("src/a.cpp", "src/x/b.cpp");
        assertThat(List.of("!x", "!x/", "!src/x/**"))
                .allSatisfy(pattern -> assertThat(glob(pattern)).containsExactly("a.h", "src/a.cpp"));
    }

    @Test
    void aPatternThatNeedsALineBreakIsRefused() throws IOException {
        project.put("a", "puts(\"a\\n\");\nb\n");

        for (String pattern : List.of(";\nb", ";\\nb", ";\\r?\\nb", ";[\\r\\n]+b", ";\\x0Ab")) {
            assertThat(project.failure("fs.grep", "pattern", pattern)).contains("line break");
        }
        assertThat(project.failure("fs.grep", "pattern", ";\nb", "literal", true))
                .contains("line break");
        for (String pattern : List.of("a\\\\n", "\\Qa\\n\\E", "puts[^\\n]+;", ";\\n?")) {
            assertThat(project.ok("fs.grep", "pattern", pattern).path("matches"))
                    .as(pattern)
                    .hasSize(1);
        }
        assertThat(project.ok("fs.grep", "pattern", "a\\n", "literal", true).path("matches"))
                .hasSize(1);
    }

    private List<String> glob(String pattern, Object... more) {
        return texts(project.ok(
                        "fs.glob",
                        Stream.concat(Stream.of("pattern", pattern), Stream.of(more))
                                .toArray())
                .path("paths"));
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
