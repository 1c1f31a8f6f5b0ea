package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import air.spi.evidence.Diagnostic;
import air.spi.tools.ToolResult;
import air.spi.verification.Crash;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real gdb, on one program whose argument chooses its fault. */
@TestInstance(Lifecycle.PER_CLASS)
class DebugTest {
    private static final String SOURCE = """
            #include <assert.h>
            #include <pthread.h>
            #include <stdio.h>
            #include <string>
            #include <string.h>
            #include <unistd.h>
            #include <vector>
            int peek(int* p) { return *p; }
            int down(int n) {
              return down(n + 1) + 1; }
            pthread_mutex_t a = PTHREAD_MUTEX_INITIALIZER, b = PTHREAD_MUTEX_INITIALIZER;
            pthread_barrier_t both;
            void* other(void*) { pthread_mutex_lock(&b); pthread_barrier_wait(&both);
              pthread_mutex_lock(&a); return nullptr; }
            void lock() { pthread_t t; pthread_barrier_init(&both, nullptr, 2); pthread_create(&t, nullptr, other, nullptr);
              pthread_mutex_lock(&a); pthread_barrier_wait(&both); pthread_mutex_lock(&b); }
            void* measure(void* text) { return (void*) strlen((char*) text); }
            void squares() { std::string word = "abc"; std::vector<int> seen; for (int i = 0; i < 9; i++)
              seen.push_back(i * i); }
            int main(int count, char** words) { pthread_t t; char fault = words[1][0];
              if (fault == 'n') return peek(nullptr);
              if (fault == 'a') assert(count == 7);
              if (fault == 'x') std::vector<int>().at(3);
              if (fault == 'o') down(0);
              if (fault == 'd') lock();
              if (fault == 't') { pthread_create(&t, nullptr, measure, nullptr); pthread_join(t, nullptr); }
              if (fault == 's') squares();
              if (fault == 'f' && access("ran", F_OK)) { fopen("ran", "w"); abort(); }
              if (fault == 'b') { fprintf(stderr, "%d\\n", getpid()); fclose(fopen("spins", "w")); for (;;) {} }
              if (fault == 'e') printf("%s|%s|%s|%s\\n", words[2], getenv("A"), getenv("B"), strrchr(getcwd(0, 0), '/'));
            }
            """;

    private Path folder;
    private CppProject project;

    @BeforeAll
    void build(@TempDir Path folder) {
        CppProject.need("gdb");
        this.folder = folder;
        project = CppProject.in(folder, TestHost.Builder::consenting)
                .file("main.cpp", SOURCE)
                .file("wrap.sh", "./no-such-program 2>/dev/null\n\"$@\" | cat\nexit 3\n")
                .file("data/.gdbinit", "shell touch injected\n")
                .cmake("""
                        add_executable(app main.cpp)
                        target_link_libraries(app pthread)
                        foreach(name null assert xception overflow deadlock squares flaky)
                          add_test(NAME ${name} COMMAND app ${name})
                        endforeach()
                        set_tests_properties(deadlock PROPERTIES TIMEOUT 0.5)
                        add_test(NAME wrapped COMMAND sh ${CMAKE_SOURCE_DIR}/wrap.sh $<TARGET_FILE:app> thread)
                        add_test(NAME echo COMMAND app echo "it's $(touch injected)\\nshell touch injected"
                          WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}/data)
                        set_tests_properties(echo PROPERTIES
                          ENVIRONMENT "A=`touch injected`;B=1" ENVIRONMENT_MODIFICATION "B=path_list_append:2")
                        """);
        assertThat(project.run("cpp.build", "{'build_dir': 'out'}").status()).isEqualTo("passed");
    }

    @AfterAll
    void close() {
        if (project != null) {
            project.close();
        }
    }

    @Test
    void aCrashGivesItsSignalFramesAndArgumentsAsEvidence() {
        JsonNode result = debug("'test': 'null', 'expression': ['!p']");

        assertThat(text(result)).startsWith("""
                        test null crashed: SIGSEGV in peek: null pointer dereference, at main.cpp:8
                        Thread 1:
                          !p=true
                          #0 peek(p=0x0) at main.cpp:8
                        """).contains("fault=110 'n'");
        assertThat(result.at("/threads/0/frames/0/arguments/0/value").asText()).isEqualTo("0x0");
        assertThat(result.at("/diagnostics/0/line").asInt()).isEqualTo(8);
        String stacks = result.path("artifact_id").asText();
        assertThat(project.air.artifactText(stacks)).contains("#1 main(count=2, ");
        assertThat(project.air.select("SELECT claim FROM evidence_refs WHERE artifact_id = ?", stacks))
                .singleElement()
                .asString()
                .contains("SIGSEGV in peek");
        assertThat(project.air.select("SELECT id FROM events WHERE type = 'cpp.debug.completed'"))
                .isNotEmpty();
    }

    @Test
    void anUncaughtExceptionShowsTheProjectsFrameFirst() {
        JsonNode result = debug("'test': 'xception'");

        assertThat(text(result)).startsWith("test xception crashed: SIGABRT in main: uncaught std::out_of_range: ");
        assertThat(text(result)).containsPattern("\n  Within #\\d+, outside the project:\n  #");
        assertThat(result.at("/threads/0/frames/0/line").asInt()).isEqualTo(23);
        assertThat(result.path("diagnostics")).hasSize(1);
    }

    @Test
    void aStackOverflowIsShortAndPointsAtTheRecursion() {
        JsonNode result = debug("'test': 'overflow'");

        assertThat(text(result)).startsWith("test overflow crashed: SIGSEGV in down: stack overflow, at main.cpp:10");
        assertThat(result.toString()).hasSizeLessThan(4000);
    }

    @Test
    void followsAScriptToACrashInALibraryOnASecondThread() {
        assertThat(text(debug("'test': 'wrapped'")))
                .startsWith("test wrapped crashed: SIGSEGV in measure: null pointer dereference, at main.cpp:17")
                .contains("measure(text=0x0)", "at main.cpp:26", "its parent exited with code 3");
    }

    @Test
    void stopsAtBreakpointsAndSaysWhichQuestionsFailed() {
        String text = text(debug("""
                'test': 'squares', 'max_hits': 2, 'expression': ['seen', 'seen.size()', 'getpid()', 'nothing', 'word.size()', 'word[1]'],
                'breakpoint': ['main.cpp:19 if i >= 2', 'peek', 'absent.cpp:1', 'squares if nothing']"""));

        assertThat(text)
                .startsWith("test squares exited with code 0")
                .contains(
                        "capacity 2 = {0, 1}\n  seen.size()=2",
                        "{0, 1, 4}",
                        "word.size()=3\n  word[1]=98",
                        "getpid()=<error: ",
                        "nothing=<error: No symbol \"nothing\"",
                        "`peek` was never hit",
                        "`absent.cpp:1` did not resolve",
                        "`squares if nothing` was passed over")
                .doesNotContain("{0, 1, 4, 9}");
    }

    @Test
    void aTestGetsItsWordsFolderAndEnvironmentAsText() {
        JsonNode result = debug("'test': 'echo'");

        assertThat(project.air.artifactText(result.path("output_artifact_id").asText()))
                .isEqualTo("it's $(touch injected)\nshell touch injected|`touch injected`|1:2|/data\n");
        assertThat(project.root().resolve("data/injected")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'test': 'null', 'expression': ['$_exitcode']      | $ variables and functions are not available
            'test': 'null', 'expression': ['p = 0']           | must not change the program
            'test': 'null', 'breakpoint': ['peek if p++']     | must not change the program
            'test': 'null', 'breakpoint': ['peek\\nquit']     | must be one line
            'test': 'null', 'command': 'true'                  | either the name of a test or a command
            'test': 'flow'                                     | no test named flow; it has overflow, null
            """)
    void refusesBadInput(String input, String reason) {
        assertThatThrownBy(() -> debug(input)).hasMessageContaining(reason);
    }

    @Test
    void aBusyLoopIsStoppedAtTheTimeoutAndLeavesNoProcess() {
        JsonNode result = debug("'command': 'out/app busy', 'timeout': 1");

        assertThat(text(result)).startsWith("the command hung: still in main after 1 s, at main.cpp:29");
        String pid = project.air.artifactText(result.path("output_artifact_id").asText());
        assertThat(commandOf(pid)).isEmpty();
    }

    @Test
    void aCancellationLeavesNoProcess() {
        Path pid = project.root().resolve("data/pid");
        ToolResult result = project.air.call(
                "cpp.debug",
                "{\"command\": \"cd data; ../out/app busy 2>pid\"}",
                () -> Files.exists(pid.resolveSibling("spins")));

        assertThat(result.status()).isEqualTo(ToolResult.Status.CANCELLED);
        assertThat(commandOf(contentOf(pid.toFile()))).isEmpty();
    }

    @Test
    void saysWhatAStrippedProgramLacks() throws Exception {
        project.shell("strip -o out/bare out/app");

        assertThat(text(debug("'command': 'out/bare null'"))).contains("SIGSEGV", "out/bare is stripped", "-g -O0");
    }

    @Test
    void aCheckRunsItsCrashedAndHungTestsAgain() {
        Report report = project.check("{'analysis': false, 'build_dir': 'out', 'test': 'null|assert|deadlock'}");

        assertThat(report.result().crashes().get(0).frames())
                .containsExactly(new Crash.Frame("peek", "main.cpp", 8), new Crash.Frame("main", "main.cpp", 21));
        List<Diagnostic> found = report.result().diagnostics();
        assertThat(found)
                .extracting(diagnostic -> diagnostic.line() + " " + diagnostic.message())
                .containsExactly(
                        "22 assertion 'count == 7' failed",
                        "8 SIGSEGV in peek: null pointer dereference",
                        "14 deadlock in other: thread 2 waits for a mutex that thread 1 holds");
        assertThat(found.get(1).notes()).extracting(Diagnostic.Note::message).contains("in peek(p=0x0)");
        assertThat(found.get(2).notes()).extracting(Diagnostic.Note::line).contains(14, 16);
    }

    @Test
    void aCheckGivesOneErrorForAnExceptionAndForACrashBehindAScript() {
        Report report = project.check("{'analysis': false, 'build_dir': 'out', 'test': 'xception|wrapped'}");

        assertThat(report.result().diagnostics()).extracting(Diagnostic::line).containsExactly(23, 17);
        assertThat(report.result().crashes()).extracting(Crash::test).containsExactly("xception", "wrapped");
    }

    @Test
    void aCheckSaysWhenATestDoesNotCrashAgain() {
        Report report = project.check("{'analysis': false, 'build_dir': 'out', 'test': 'flaky'}");

        assertThat(report.status()).isEqualTo("failed");
        assertThat(report.diagnostics()).containsExactly("test flaky crashed: Subprocess aborted");
        assertThat(report.result().notes()).singleElement().asString().startsWith("flaky did not crash again");
    }

    @Test
    void withoutGdbACheckOnlyGainsANote() throws IOException {
        String path = CppProject.pathWith(folder, "cmake", "ctest", "make");
        try (var bare = CppProject.in(folder.resolve("bare"), host -> host.variable("PATH", path))) {
            Report report = bare.scripted("add_test(NAME dies COMMAND /bin/sh -c \"kill -SEGV $$\")")
                    .check();

            assertThat(report.result().crashes())
                    .singleElement()
                    .matches(crash -> crash.frames().isEmpty());
            assertThat(report.result().notes()).singleElement().asString().contains("gdb is not installed; run: ");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            default   | 'command': './app'
            read-only | 'command': 'true'
            read-only | 'test': 'null'
            """)
    void needsPermission(String profile, String input, @TempDir Path elsewhere) {
        try (var guarded =
                CppProject.in(elsewhere, host -> host.permissions(profile)).scripted("")) {
            assertThat(guarded.call("cpp.debug", "{" + input + "}").status()).isEqualTo(ToolResult.Status.DENIED);
        }
    }

    private JsonNode debug(String input) {
        return project.call("cpp.debug", "{'build_dir': 'out', " + input + "}").orElseThrow();
    }

    private static String text(JsonNode result) {
        return result.path("text").asText();
    }

    /** A process that has ended has none, even before its parent has collected it. */
    private static Optional<String> commandOf(String pid) {
        return ProcessHandle.of(Long.parseLong(pid.strip()))
                .flatMap(process -> process.info().command());
    }
}
