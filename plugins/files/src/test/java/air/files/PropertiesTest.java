package air.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.files.disk.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Seeded, so that a failure repeats. */
class PropertiesTest extends ProjectTest {
    private static final List<String> PIECES =
            List.of("\n", "\r\n", "\r", "\0", "\t", " ", BOM, "\u00ff", "\u00c3", "a", "\\", "\n\n");
    private static final List<String> TEXTS = List.of("", "x", "é", "\t", "$0", "\\", "😀", "\n", "a\nb\n");

    private final Random random = new Random(4);

    static String anyBytes(Random random, int pieces) {
        return IntStream.range(0, pieces)
                .mapToObj(i -> random.nextBoolean()
                        ? PIECES.get(random.nextInt(PIECES.size()))
                        : Character.toString(random.nextInt(256)))
                .collect(joining());
    }

    @Test
    void anEditChangesNoByteOutsideItsMatchAndRestoreBringsBackBytesAndMode() throws IOException {
        for (int round = 0; round < 120; round++) {
            boolean crlf = round % 4 == 0;
            UnaryOperator<String> shaped =
                    bytes -> crlf ? bytes.replace("\0", "").replace("\n", "\r\n") + "\r\n" : bytes + " \n";
            String head = round % 5 == 0
                    ? ""
                    : shaped.apply(anyBytes(random, random.nextInt(200)))
                            + anyBytes(random, 2).replaceAll("[\n\\x00]", "");
            String tail = shaped.apply(anyBytes(random, random.nextInt(200)))
                    + anyBytes(random, 2).replaceAll("[\n\\x00]", "");
            String old = "<match" + pick(TEXTS) + ">";
            String replacement = pick(TEXTS) + pick(TEXTS);
            UnaryOperator<String> stored =
                    text -> Bytes.utf8(crlf ? text.replace("\n", "\r\n") : text).raw();
            int mode = 0600 | random.nextInt(010000);
            project.seen("f", head + stored.apply(old) + tail);
            project.chmod("f", mode);
            Map<String, String> original = project.snapshot();

            project.edit("f", old, replacement);
            assertThat(project.bytes("f")).as("round %d", round).isEqualTo(head + stored.apply(replacement) + tail);
            assertThat(project.mode("f")).isEqualTo(mode);

            assertThat(project.restore("file", "path", "f").succeeded()).isTrue();
            assertThat(project.snapshot()).as("round %d", round).isEqualTo(original);
        }
    }

    @Test
    void aFailedEditOrPatchChangesNothing() throws IOException {
        for (int round = 0; round < 40; round++) {
            project.seen("f", "<twice>" + anyBytes(random, 100) + "<twice>");
            project.seen("good", "1\n");
            project.seen("doomed", "gone\n");
            var parts = new ArrayList<>(List.of(
                    "--- a/good\n+++ b/good\n@@ -1 +1 @@\n-1\n+2\n",
                    "--- a/doomed\n+++ /dev/null\n@@ -1 +0,0 @@\n-gone\n",
                    "--- /dev/null\n+++ b/new/file\n@@ -0,0 +1 @@\n+x\n",
                    pick(List.of(
                            "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-<absent>\n+x\n",
                            "--- /dev/null\n+++ b/f/under\n@@ -0,0 +1 @@\n+x\n",
                            "--- /dev/null\n+++ b/new/" + "n".repeat(300) + "\n@@ -0,0 +1 @@\n+x\n",
                            "--- a/f\n+++ b/f\n@@ -1,5 +1 @@\n-cut\n"))));
            Collections.shuffle(parts, random);
            Map<String, String> before = project.snapshot();

            project.failure(
                    "fs.edit", "path", "f", "old_string", pick(List.of("<twice>", "<absent>\n")), "new_string", "x");
            project.failure("fs.patch", "patch", String.join("", parts));

            assertThat(project.snapshot()).as("round %d", round).isEqualTo(before);
        }
        // The overlong name fails only once other files have changed.
        assertThat(project.air.events().ofType("fs.change.failed")).isNotEmpty();
        assertThatThrownBy(() -> project.restore("file", "path", "good")).hasMessageContaining("no backup of good");
    }

    @Test
    void theDiffOfAChangeRedoesItWithGitAndWithThePatchTool() throws Exception {
        for (int round = 0; round < 50; round++) {
            String before = lines();
            String after = random.nextBoolean()
                    ? lines()
                    : before.replaceFirst("b\n", "new\n").replace("e\n", "") + "!";
            project.seen("f", before);
            String diff = project.diffOf(project.write("f", after));
            if (diff.isEmpty()) {
                continue;
            }

            project.put("f", before);
            project.run(
                    "git",
                    "apply",
                    Files.writeString(folder.resolve("diff"), diff).toString());
            assertThat(project.bytes("f")).as(diff).isEqualTo(after);
            project.seen("f", before);
            project.ok("fs.patch", "patch", diff);
            assertThat(project.bytes("f")).as(diff).isEqualTo(after);
        }
    }

    @Test
    void aShuffledFileStillGetsADiffThatApplies() throws IOException {
        var lines = new ArrayList<>(
                IntStream.range(0, 20_000).mapToObj(i -> i + "\n").toList());
        String before = String.join("", lines);
        Collections.shuffle(lines, random);
        project.seen("f", before);
        String diff = project.diffOf(project.write("f", String.join("", lines)));

        project.seen("f", before);
        project.ok("fs.patch", "patch", diff);

        assertThat(project.bytes("f")).isEqualTo(String.join("", lines));
    }

    private String lines() {
        return IntStream.range(0, random.nextInt(40))
                        .mapToObj(i -> pick(List.of("a", "b", "c", "d", "e", "", "-- a", "++ b", "@@")) + "\n")
                        .collect(joining())
                + pick(List.of("", "end"));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
