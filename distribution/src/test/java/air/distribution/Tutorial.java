package air.distribution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.project.Disk;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A reader who has installed Air, and does what a page's fenced blocks say, in order.
 *
 * <ul>
 *   <li>{@code console}: each {@code $ command} runs, and must print the lines below it, on either stream. {@code ...}
 *       stands for any text, or alone on a line for any lines. Runs of spaces count as one. A command must succeed,
 *       unless the next one is {@code echo $?}.
 *   <li>{@code sh}: runs and must succeed, whatever it prints.
 *   <li>{@code LANGUAGE file=PATH}: is saved as that file.
 *   <li>{@code diff file=PATH}: the one place in that file with the kept and the removed lines is changed. A line
 *       {@code @@} parts several changes.
 * </ul>
 *
 * Other blocks are only read. The current folder and exported variables last from one command to the next.
 */
final class Tutorial implements AutoCloseable {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)(?: file=(\\S+))?\n(.*?)^```$");
    private static final String SHOW_EXIT_CODE = "echo $?";
    private static final String ANYTHING = "...";

    private final Air air;
    private final Path install;
    private final Path shellState;
    private final Path mavenCache;
    private final StringBuilder printed = new StringBuilder();
    private int lastExitCode;

    Tutorial(Path folder, Path install) {
        this.install = install;
        shellState = Disk.makeFolder(folder.resolve("shell"));
        mavenCache = folder.resolve("maven-cache");
        Path programs = Disk.makeFolder(folder.resolve("programs"));
        air = new Air(folder)
                .from(install.resolve("bin/air"))
                .with("LC_ALL", "C.UTF-8")
                .with(
                        "PATH",
                        String.join(
                                File.pathSeparator,
                                install.resolve("bin").toString(),
                                programs.toString(),
                                System.getenv("PATH")));
        NestedMaven.install(programs, mavenCache, air);
        Disk.replace(shellState.resolve("variables"), "");
        Disk.replace(shellState.resolve("folder"), air.project().toString());
    }

    /** The installation's path has spaces, a non-ASCII letter and characters that XML must escape. */
    static Tutorial withTarball(Path folder) {
        Path install = Disk.makeFolder(folder.resolve("Größe & <Maß>/air"));
        new Air(folder)
                .cold()
                .other(
                        "tar",
                        "-xzf",
                        System.getProperty("air.tarball"),
                        "--strip-components=1",
                        "-C",
                        install.toString())
                .expect(0);
        return new Tutorial(folder, install);
    }

    /** The unpacked Air, with the reader's home and first folder. */
    Air air() {
        return air;
    }

    Path install() {
        return install;
    }

    /** All that the commands have printed so far. */
    String printed() {
        return printed.toString();
    }

    /** Where the reader's shell is now. */
    Path currentFolder() {
        return Path.of(Disk.read(shellState.resolve("folder")).orElseThrow());
    }

    /** Follows a page of the unpacked manual, such as {@code plugin-tutorial.md}. */
    void follow(String page) {
        followText(Disk.read(install.resolve("docs").resolve(page)).orElseThrow());
    }

    void followText(String markdown) {
        List<MatchResult> blocks = BLOCK.matcher(markdown).results().toList();
        assertThat(blocks).as("the page's blocks").isNotEmpty();
        blocks.forEach(block -> act(block.group(1), block.group(2), block.group(3)));
    }

    /** Types one command. Both of its streams are in {@code out}. */
    Air.Result type(String command) {
        String script = """
                exec 2>&1
                . "$0/variables"
                cd "$(cat "$0/folder")" || exit
                trap 'export -p >"$0/variables"; printf %%s "$PWD" >"$0/folder"' EXIT
                (exit %d)
                %s""".formatted(lastExitCode, command);
        Air.Result result = air.other("sh", "-c", script, shellState.toString());
        printed.append(result.out());
        lastExitCode = result.exitCode();
        return result;
    }

    /** JUnit would warn of each link that leads out of a temporary folder. */
    @Override
    public void close() {
        Disk.deleteTree(mavenCache);
    }

    private void act(String language, String file, String text) {
        if (file != null && language.equals("diff")) {
            Stream.of(text.split("(?m)^@@.*\n"))
                    .forEach(change -> edit(currentFolder().resolve(file), change));
        } else if (file != null) {
            Path target = currentFolder().resolve(file);
            Disk.makeFolder(target.getParent());
            Disk.replace(target, text);
        } else if (language.equals("console")) {
            converse(text);
        } else if (language.equals("sh")) {
            type("set -e\n" + text).expect(0);
        }
    }

    private static void edit(Path file, String change) {
        String content = Disk.read(file).orElseThrow(() -> new AssertionError("there is no " + file));
        String before = side(change, "+");
        assertThat(content).as(file.toString()).containsOnlyOnce(before);
        Disk.replace(file, content.replace(before, side(change, "-")));
    }

    private static String side(String change, String otherMark) {
        return change.lines()
                .filter(line -> !line.startsWith(otherMark))
                .map(line -> (line.isEmpty() ? "" : line.substring(1)) + "\n")
                .collect(joining());
    }

    private void converse(String transcript) {
        assertThat(transcript).startsWith("$ ");
        var turns = new ArrayList<>(List.of(transcript.substring(2).split("(?m)^\\$ ")));
        while (!turns.isEmpty()) {
            // A backslash continues the command on the next line.
            String[] turn = turns.remove(0).split("(?<!\\\\)\n", 2);
            Air.Result result = type(turn[0]);
            if (turns.isEmpty() || !turns.get(0).startsWith(SHOW_EXIT_CODE)) {
                result.expect(0);
            }
            String printed = tidy(result.out()).map(line -> line + "\n").collect(joining());
            if (!printed.matches(tidy(turn[1]).map(Tutorial::pattern).collect(joining()))) {
                throw new AssertionError(
                        "$ %s%nshould print%n%sbut printed%n%s".formatted(turn[0], turn[1], result.out()));
            }
        }
    }

    private static Stream<String> tidy(String output) {
        return output.lines().map(line -> line.strip().replaceAll(" +", " ")).filter(line -> !line.isEmpty());
    }

    private static String pattern(String line) {
        return line.equals(ANYTHING)
                ? "(?s:.*\n)?"
                : Stream.of(line.split(Pattern.quote(ANYTHING), -1))
                        .map(Pattern::quote)
                        .collect(joining(".*", "", "\n"));
    }
}
