package air.agent;

import static air.agent.Hosts.prompt;
import static air.agent.Hosts.run;
import static air.agent.Hosts.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import air.engine.api.Compactor;
import air.host.events.SessionFormat;
import air.host.store.Database;
import air.spi.errors.AirException;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.TestHost;
import air.testkit.TestJar;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompactionTest {

    private static final int WINDOW = 8000;
    private static final String RULE = "Never touch vendor/.";

    @TempDir
    private Path folder;

    private final Queue<Turn> turns = new ArrayDeque<>();
    private Function<ModelRequest, Turn> compactor = request -> Turn.text("The notes.");
    private final ScriptedModel model = ScriptedModel.start()
            .contextWindow(WINDOW)
            .otherwise(request -> isCompactors(request)
                    ? compactor.apply(request)
                    : turns.isEmpty() ? Turn.text("Done.") : turns.remove());
    private TestHost air;

    @AfterEach
    void stop() {
        Hosts.checkAndClose(air, model);
    }

    @ParameterizedTest
    @CsvSource({"anthropic, true", "openai, false"})
    void fourResultsThatOverfillTheWindowAreSummarisedInPieces(String provider, boolean reportsUsage) {
        start(provider, WINDOW);
        Turn reading = readingAll();
        turns.add(reportsUsage ? reading : reading.withoutUsage());

        JsonNode result = run(air, prompt("Read them. " + RULE));

        assertThat(status(result)).isEqualTo("completed");
        assertThat(model.requests()).allMatch(request -> request.tokens() <= WINDOW);
        List<String> pieces = model.requests().stream()
                .filter(CompactionTest::isCompactors)
                .map(request -> request.last().text())
                .toList();
        assertThat(pieces.get(0)).contains("end of a");
        assertThat(pieces).hasSizeGreaterThan(1).last().asString().contains("The notes.");
        for (String name : List.of("a", "b", "c", "d")) {
            assertThat(pieces).anyMatch(piece -> piece.contains("{\"path\":\"" + name + "\"}\n[result]"));
        }
        assertThat(lastRequest().last().text()).contains("The notes.", RULE);
        air.events()
                .assertInOrder(
                        "context.compaction.requested",
                        "task.created",
                        "agent.started",
                        "context.compaction.started",
                        "summary.created",
                        "context.compaction.completed",
                        "agent.completed")
                .assertNone("task.completed");
        assertThat(states()).containsExactly("completed completed");
        assertThat(
                        air.select(
                                "SELECT id FROM messages WHERE content_json ->> '$[0].type' = 'tool_result' AND content_json GLOB '*[a-d]23456789 *' AND length(content_json) > 3000"))
                .hasSize(4);
    }

    @Test
    void aReportedCountStartsItBeforeTheEstimateWouldAndTheRunPaysForIt() {
        start("openai", WINDOW);
        turns.add(Turn.call("fs_list", "{}").usage(7000, 10, 0));
        compactor = request -> Turn.text("The notes.").usage(500, 200, 40);
        turns.add(Turn.text("Done.").usage(30, 3, 0));

        JsonNode result = run(air, prompt("Look"));

        assertThat(status(result)).isEqualTo("completed");
        assertThat(result.path("usage").toString()).contains("\"prompt\":7530", "\"completion\":213", "\"cached\":40");
        assertThat(states()).containsExactly("completed completed");
    }

    @Test
    void aWindowThatIsSmallerThanItsSettingIsFoundOut() {
        start("openai", 200_000);
        turns.add(readingAll());

        assertThat(status(run(air, prompt("Read them")))).isEqualTo("completed");
        assertThat(states()).endsWith("completed completed");
    }

    @Test
    void anEarlierRuleOutlastsSummariesThatForgetItAndRunOver() {
        start("anthropic", WINDOW);
        compactor = request -> Turn.text("😀 chatter ".repeat(3000));
        run(air, prompt(RULE));

        for (int i = 0; i < 2; i++) {
            turns.add(readingAll());
            assertThat(status(run(air, prompt("Read them, round " + i)))).isEqualTo("completed");
        }

        assertThat(states()).hasSize(2);
        assertThat(lastRequest().messages().get(0).text())
                .containsOnlyOnce(RULE)
                .contains("round 0", "round 1");
        assertThat(model.requests()).allMatch(request -> request.tokens() <= WINDOW);
        long budget = air.events()
                .payloads("context.compaction.requested")
                .get(0)
                .path("target_budget_tokens")
                .asLong();
        assertThat(air.events()
                                .payloads("summary.created")
                                .get(0)
                                .at("/content_json/0/text")
                                .asText()
                                .length()
                        / 4L)
                .isLessThanOrEqualTo(budget);
    }

    @Test
    void aFailedOneLosesNothingAndTheNextRunTriesAgain() {
        start("anthropic", WINDOW);
        compactor = request -> Turn.error(400, "no summaries today");
        turns.add(readingAll());

        JsonNode failed = run(air, prompt("Read them"));
        compactor = request -> Turn.text("The notes.");
        JsonNode next = run(air, prompt("Go on"));

        assertThat(failed.at("/error/message").asText()).contains("cannot compact", "no summaries today");
        assertThat(status(next)).isEqualTo("completed");
        assertThat(states()).containsExactly("failed failed", "completed completed");
    }

    @Test
    void anotherPluginsCompactorTakesThePlaceOfAirs() {
        start("anthropic", WINDOW);
        air.install(TestJar.named("terse")
                .manifest("""
                        {id: terse, version: 1.0.0, spi: '1.0', description: Compacts., entry: terse.Entry,
                         depends_on: {engine: '*'}, extensions: {air.engine.api.Compactor: [terse.compactor]}}""")
                .source("""
                        package terse;
                        public class Entry extends air.spi.AirPlugin {
                            public void bind(air.spi.Bindings b) {
                                b.extension(air.engine.api.Compactor.class, "terse.compactor", request -> compaction -> {
                                    throw new air.spi.errors.AirException("tool_error", "terse was asked");
                                });
                            }
                        }""")
                .compiledAgainst(Path.of(URI.create(Compactor.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()))));
        turns.add(readingAll());

        assertThat(run(air, prompt("Read them")).at("/error/message").asText()).contains("terse was asked");
        assertThat(model.requests()).noneMatch(CompactionTest::isCompactors);
    }

    @Test
    void aCancellationEndsItsTask() {
        start("anthropic", WINDOW);
        var cancelled = new AtomicBoolean();
        compactor = request -> {
            cancelled.set(true);
            return Turn.silence();
        };
        turns.add(readingAll());

        assertThat(status(air.command("run", prompt("Read them").toString(), cancelled::get)
                        .json()))
                .isEqualTo("cancelled");
        assertThat(states()).containsExactly("failed failed");
    }

    @Test
    void signedThinkingSurvivesARestartAChangeOfModelAndACompaction() {
        start("anthropic", WINDOW);
        turns.add(Turn.thinking("Hm.").andText("Looking.").andRedactedThinking().andCall("fs_list", "{}"));
        run(air, prompt("Look"));
        air.close();
        start("anthropic", WINDOW);

        run(air, prompt("Again"));
        assertThat(lastRequest().messages().get(1).thinking()).containsExactly("Hm.");
        turns.add(readingAll());
        turns.add(Turn.thinking("So.").andCall("fs_list", "{}"));
        assertThat(status(run(air, prompt("Read them").put("model", "anthropic/other"))))
                .isEqualTo("completed");
        assertThat(status(run(air, prompt("And back")))).isEqualTo("completed");

        assertThat(states()).hasSize(1);
    }

    @Test
    void theSizeIsReportedBeforeACallWithItsToolsAndAgainAfterACompaction() {
        start("anthropic", WINDOW);
        turns.add(readingAll());

        JsonNode request = run(air, prompt("Read them")).path("request_id");

        List<JsonNode> sizes = air.events().payloads("engine.token_usage").stream()
                .filter(size -> size.path("request_id").equals(request))
                .toList();
        List<Long> used =
                sizes.stream().map(size -> size.path("token_used").asLong()).toList();
        assertThat(sizes).extracting(size -> size.path("visit").asInt()).containsExactly(0, 1, 1);
        assertThat(sizes).allMatch(size -> size.path("token_size").asInt() == WINDOW);
        assertThat(used.get(0)).isCloseTo(model.requests().get(0).tokens(), withinPercentage(30));
        assertThat(used.get(2)).isLessThan(used.get(1));
    }

    @Test
    void aLaterRunReadsNoReplyThatTheSummaryStandsFor() {
        start("anthropic", WINDOW);
        turns.add(readingAll());
        String session = run(air, prompt("Read them")).path("session_id").asText();
        String firstReply = " WHERE rowid = (SELECT min(rowid) FROM messages WHERE role = 'assistant')";

        try (Database database =
                SessionFormat.open(air.projectRoot().resolve(".air/local/sessions/" + session + "/session.db"))) {
            database.execute("UPDATE messages SET content_json = '!' || content_json" + firstReply);
            assertThatThrownBy(() -> air.select("SELECT * FROM messages" + firstReply))
                    .isInstanceOf(AirException.class);

            assertThat(status(run(air, prompt("Go on").put("continue", true)))).isEqualTo("completed");

            database.execute("UPDATE messages SET content_json = substr(content_json, 2)" + firstReply);
        }
        assertThat(lastRequest().messages().get(0).text()).contains("The notes.");
    }

    private void start(String provider, int window) {
        Hosts.write(
                folder.resolve("home/config.yaml"),
                "providers: {%s: {context_window: %d}}".formatted(provider, window));
        air = Hosts.in(folder, model)
                .variable("AIR_MODEL", provider + "/scripted")
                .start();
        for (String name : List.of("a", "b", "c", "d")) {
            // Each is cut to fit the window, and together they still overfill it.
            air.write(
                    name,
                    (name + "23456789 123456789 123456789 123456789\n").repeat(name.equals("d") ? 700 : 300) + "end of "
                            + name);
        }
    }

    private static Turn readingAll() {
        Turn turn = Turn.text("Reading.");
        for (String name : List.of("a", "b", "c", "d")) {
            turn = turn.andCall("fs_read", "{\"path\": \"" + name + "\"}");
        }
        return turn;
    }

    private static boolean isCompactors(ModelRequest request) {
        return request.toolNames().isEmpty();
    }

    private ModelRequest lastRequest() {
        return model.requests().get(model.requests().size() - 1);
    }

    /** Of each compaction, the status of its task and of its agent. */
    private List<String> states() {
        return air
                .select(
                        "SELECT t.status || ' ' || a.status AS state FROM tasks t JOIN agents a ON a.task_id = t.id ORDER BY t.rowid")
                .stream()
                .map(row -> row.path("state").asText())
                .toList();
    }
}
