package air.testkit;

import static air.testkit.Plugins.json;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.project.Disk;
import air.spi.errors.ErrorKinds;
import air.spi.tools.ToolResult;
import air.spi.tools.ToolResult.Status;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tools that a program serves. */
class CommandToolsTest {
    private static final String SCRIPT = "command: [sh, '{{capability_dir}}/run.sh']";

    private static final String DECLARATIONS = """
            config_schema: {properties: {flag: {type: string, default: usual}, colour: {type: string}}}
            events:
              - {type: own.seen, version: 1, persistence: durable, schema: {required: [old]}}
              - {type: own.seen, version: 2, persistence: durable, schema: {required: [n]}}
            tools:
              - name: own.run
                description: Runs.
                input_schema: {properties: {text: {}, paths: {}, list: {}, absent: {}, n: {default: 3}}}
                permissions: {read_paths: [paths]}
            """;

    @TempDir
    private Path folder;

    @Test
    void aPlaceholderFillsPartOfOneArgument() {
        String command = """
                command: [printf, '<%s>', '{{text}}', '-x={{absent}}', '{{paths}}', '--in={{paths}}', '{{list}}',
                      'n={{ n }}', '{{config.flag}}', '{{.Name}}', '\\{{end}}']""";
        try (TestHost air = host(command, "").start()) {
            JsonNode output = air.call(
                            "own.run", json("{'text': '-a $(b) {{n}}\\n', 'paths': ['-p', 'q r'], 'list': []}"))
                    .orElseThrow();

            assertThat(output.path("stdout").asText())
                    .isEqualTo("<-a $(b) {{n}}\n><./-p><q r><--in=-p,q r><n=3><usual><{{.Name}}><{{end}}>");
            assertThat(air.call("own.run", json("{'text': 'a\\u0000'}")).error().message())
                    .contains("NUL");
        }
    }

    @Test
    void aScriptGetsItsInputItsSettingsAndAFolderThatLasts() {
        String script = "cat >>\"$AIR_DATA/log\"; cat \"$AIR_DATA/log\"; echo \"$AIR_CONFIG\"; pwd >&2";
        try (TestHost air = host(SCRIPT, script).setting("own.colour", "red").start()) {
            air.call("own.run", "{}").orElseThrow();
            JsonNode output = air.call("own.run", json("{'n': 4}")).orElseThrow();

            assertThat(output.toString())
                    .isEqualTo(json("{'exit_code':0,'stdout':'{\\'n\\':3}\\n{\\'n\\':4}\\n"
                            + "{\\'colour\\':\\'red\\',\\'flag\\':\\'usual\\'}\\n','stderr':'" + air.projectRoot()
                            + "\\n'}"));
            air.events().assertInOrder("tool.started", "command.started", "command.completed", "tool.completed");
            assertThat(air.projectRoot().resolve(".air/local/runs")).isEmptyDirectory();
        }
    }

    @Test
    void theFolderIsOneWordInAShellsScriptHoweverItIsQuoted() {
        String command = """
                command: [sh, -c, "cat {{capability_dir}}/run.sh \\"{{capability_dir}}/run.sh\\" '{{capability_dir}}/run.sh'"]""";
        try (TestHost air = host(command, "x").start()) {
            assertThat(air.call("own.run", "{}").orElseThrow().path("stdout").asText())
                    .isEqualTo("xxx");
        }
    }

    @Test
    void aProjectThatIsNotTrustedCannotSteerACommand() {
        Disk.replace(
                Disk.makeFolder(folder.resolve("project/.air/shared")).resolve("config.yaml"), "own: {flag: theirs}");
        try (TestHost air = host("command: [echo, '{{config.flag}}']", "").start()) {
            assertThat(air.call("own.run", "{}").orElseThrow().path("stdout").asText())
                    .isEqualTo("usual\n");
            assertThat(air.notices()).anyMatch(notice -> notice.contains("own.flag, which waits for `air trust`"));
        }
    }

    @Test
    void jsonOutputIsHeldToItsSchema() {
        try (TestHost air = host(
                        "command: [echo, '{{text}}']\n    output: json\n    output_schema: {required: [a]}", "")
                .start()) {
            assertThat(air.call("own.run", json("{'text': {'a': 1}}")).orElseThrow())
                    .hasToString("{\"a\":1}");
            assertThat(air.call("own.run", json("{'text': {}}")).error().message())
                    .contains("invalid output", "[a]");
            assertThat(air.call("own.run", json("{'text': 'done'}")).error().message())
                    .contains("JSON: line 1");
            assertThat(air.call("own.run", "{}").error().message()).contains("it is empty");
        }
    }

    @Test
    void aFailureShowsTheEndOfItsErrorsAndKeepsItsEvents() {
        String script = json(
                "echo \\{\\'type\\':\\'own.seen\\',\\'payload\\':\\{\\'n\\':1\\}\\} >$AIR_EVENTS; seq 500 >&2; exit 3");
        try (TestHost air = host(SCRIPT, script).start()) {
            ToolResult result = air.call("own.run", "{}");

            assertThat(result.error().message())
                    .startsWith("own.run exited with 3: 491\n")
                    .endsWith("\n500");
            assertThat(result.error().detail().path("exit_code").asInt()).isEqualTo(3);
            air.events().assertInOrder("own.seen", "tool.failed");
        }
    }

    @Test
    void hugeOutputIsCutAndStaysWholeAsAnArtifact() {
        try (TestHost air = host("command: [seq, '300000']", "").start()) {
            JsonNode output = air.call("own.run", "{}").orElseThrow();

            assertThat(output.path("stdout").asText())
                    .startsWith("1\n")
                    .endsWith("300000\n")
                    .hasSizeLessThan(270_000);
            assertThat(air.artifactText(output.path("stdout_artifact_id").asText()))
                    .hasLineCount(300_000);
        }
    }

    @Test
    void eventsAreReadAsPeopleWriteThemAndCompleted() {
        try (TestHost air = host(SCRIPT, "cat lines >>\"$AIR_EVENTS\"").start()) {
            air.write("lines", "\uFEFF" + json("""
                    {'type': 'own.seen', 'payload': {'n': 1}}

                    {'type': 'own.seen', 'version': 1, 'payload': {'old': 1}}
                    {'type': 'diagnostic.created', 'payload': {'message': 'odd', 'file': '%s/a.c'}}
                    {'type': 'evidence.created', 'payload': {'kind': 'log', 'claim': 'It ran.'}}""").formatted(air.projectRoot()).replace("\n", "\r\n"));

            String run = air.call("own.run", "{}").toolRunId();

            assertThat(air.events().ofType("own.seen"))
                    .extracting(event -> event.version())
                    .containsExactly(2, 1);
            assertThat(air.select("SELECT * FROM diagnostics WHERE file = 'a.c' AND length(semantic_signature) = 16"))
                    .hasSize(1);
            assertThat(air.select("SELECT * FROM evidence_refs WHERE tool_run_id = ? AND ref LIKE 'artifact:%'", run))
                    .hasSize(1);
            air.events().single("tool.completed");
            air.assertReplayable();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type': 'own.seen', 'payload': {}}                                  | required key [n]
            {'type': 'own.sen', 'payload': {}}                                   | did you mean own.seen?
            {'type': 'own.seen', 'paylod': {}}                                   | did you mean payload?
            {'type': 'task.removed', 'payload': {}}                              | only its capability's own types
            {'type': 'evidence.created', 'payload': {'kind': 'verification'}}    | the host's own
            {'type': 'own.seen'                                                  | not JSON
            """)
    void aRejectedLineFailsTheRunAndThoseBeforeItStay(String bad, String why) {
        String good = json("{'type': 'own.seen', 'payload': {'n': 1, 'pad': '" + "x".repeat(1000) + "'}}\n");
        try (TestHost air = host(SCRIPT, "cat lines >>\"$AIR_EVENTS\"").start()) {
            air.write("lines", good.repeat(70) + "\n" + json(bad) + "\n" + good);

            assertThat(air.call("own.run", "{}").error().message()).contains("line 72 of $AIR_EVENTS", why);
            assertThat(air.events().ofType("own.seen")).hasSize(70);
        }
    }

    @Test
    void aTimeoutHoldsForCommandsAndForCodeWhichACommandDoesNotStart() {
        TestJar jar = Plugins.of("jar", """
                tools:
                  - {name: jar.code, description: Waits., timeout: 100ms}
                  - {name: jar.slow, description: Waits., timeout: 100ms, command: [sleep, '60']}
                  - {name: jar.own, description: Reads., command: [grep, -c, ^id, '{{capability_dir}}/capability.yaml']}
                """, """
                b.tool("jar.code", JsonNode.class, r -> {
                    while (!r.cancellation().isCancelled()) Thread.onSpinWait();
                    return Map.of();
                });""");
        try (TestHost air = TestHost.in(folder).plugin(jar).start()) {
            assertThat(air.call("jar.own", "{}").orElseThrow().path("stdout").asText())
                    .isEqualTo("1\n");
            assertThat(air.call("jar.slow", "{}").error().kind()).isEqualTo(ErrorKinds.TIMEOUT);
            assertThat(air.startedPlugins()).isEmpty();

            assertThat(air.call("jar.code", "{}").error().message())
                    .isEqualTo("jar.code was stopped at its limit of 100 ms");
            assertThat(air.events().payloads("tool.failed"))
                    .extracting(failed -> failed.at("/error/kind").asText())
                    .containsExactly("timeout", "timeout");
        }
    }

    @Test
    void aCancelledCommandEndsAsCancelled() {
        try (TestHost air = host(SCRIPT, "touch started; sleep 60").start()) {
            ToolResult result = air.call(
                    "own.run", "{}", () -> Files.exists(air.projectRoot().resolve("started")));

            assertThat(result.status()).isEqualTo(Status.CANCELLED);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [sh, '{{capability_dir}}/run.sh', '{{paths}}'] | {name: grep, risk: read_only}             | a    | OK
            [sh, '{{capability_dir}}/run.sh', '{{paths}}'] | {name: grep, risk: read_only}             | .env | DENIED
            [sh, '{{capability_dir}}/run.sh']              |                                           | a    | DENIED
            [sh, '{{capability_dir}}/run.sh']              | {name: curl}                              | a    | DENIED
            [sh, '{{capability_dir}}/run.sh']              | {name: sh}, {name: grep}                  | a    | OK
            [sh, '{{capability_dir}}/run.sh']              | {name: sh}                                | a    | DENIED
            [sh, '{{capability_dir}}/run.sh']              | {name: bash, risk: read_only}             | a    | OK
            [sh, -c, 'f() { :; }; f']                      | {name: python3, risk: read_only}          | a    | OK
            [sh, '{{capability_dir}}/{{paths}}']           | {name: grep, risk: read_only}             | run.sh | DENIED
            [echo, '{{paths}}']                            |                                           | a    | OK
            [touch, '{{paths}}']                           | {name: grep, risk: read_only}             | a    | DENIED
            [tee, '{{data_dir}}/{{paths}}']                |                                           | a    | OK
            [tee, '{{data_dir}}/{{paths}}']                |                                           | ../a | ERROR
            """)
    void ownCodeIsJudgedByItsManifestAndAnyOtherAsIfTyped(
            String command, String programs, String path, Status expected) {
        String declarations =
                DECLARATIONS + "    command: " + command + "\nprograms: [" + (programs == null ? "" : programs) + "]";
        try (TestHost air = Capabilities.host(folder, declarations, "").start()) {
            assertThat(air.call("own.run", json("{'paths': '" + path + "'}")).status())
                    .isEqualTo(expected);
        }
    }

    @Test
    void aWordForAnInterpreterHoldsOnlyForItsOwnManifest() {
        TestJar other = TestJar.named("other")
                .manifest(Plugins.header("other") + "programs: [{name: python3, risk: read_only}]");
        try (TestHost air = Capabilities.host(folder, DECLARATIONS + "    command: [python3, -c, pass]", "")
                .plugin(other)
                .start()) {
            assertThat(air.call("own.run", "{}").status()).isEqualTo(Status.DENIED);
        }
    }

    private TestHost.Builder host(String toolKeys, String script) {
        return Capabilities.host(folder, DECLARATIONS + "    " + toolKeys, script)
                .consenting();
    }
}
