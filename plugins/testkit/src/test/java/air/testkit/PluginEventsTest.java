package air.testkit;

import static air.testkit.Plugins.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.project.Disk;
import air.spi.events.Event;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A plugin's event types, tables and intents. */
class PluginEventsTest {
    private static final String NOTES = """
            events:
              - {type: n.noted, persistence: durable, schema: {type: object}}
            tables:
              - {name: n_notes, projected_from: [n.noted], columns: {id: text, %s: text}, references: {%1$s: n_notes}}
            tools: [{name: n.watch, description: Emits while it listens., input_schema: {type: object}}]
            """;
    private static final String PROJECTION = """
            record Note(String id, String %s) {}
            b.projection("n.noted", JsonNode.class, r -> {
                r.table("n_notes").insert(new Note(r.payload().path("id").asText(), r.payload().path("parent").textValue()));
                switch (r.payload().path("then").asText()) {
                    case "throw" -> throw new IllegalStateException("broken");
                    case "error" -> throw new OutOfMemoryError("broken");
                    case "trespass" -> r.table("sessions").delete(r.event().sessionId());
                    case "repeat" -> r.table("n_notes").insert(new Note(r.payload().path("id").asText(), null));
                    default -> {}
                }
            });
            b.tool("n.watch", JsonNode.class, r -> {
                List<String> heard = Collections.synchronizedList(new ArrayList<>());
                try (Subscription all = r.events().subscribe("*", event -> heard.add(event.payload().path("id").asText()))) {
                    try {
                        r.events().emit("n.noted", r.input());
                    } catch (AirException rejected) {
                        r.events().emit("n.noted", Map.of("id", "rejected"));
                    }
                }
                return heard;
            });
            """;

    private static Path notes;

    @TempDir
    private Path folder;

    @BeforeAll
    static void buildPlugin(@TempDir Path shared) {
        notes = notes("parent").writeInto(shared);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'then': 'throw'",
                "'then': 'error'",
                "'then': 'trespass'",
                "'then': 'repeat'",
                "'parent': 'absent'"
            })
    void aFailingProjectionLeavesNeitherEventNorRowAndPublishesNothing(String fault) {
        try (TestHost air = TestHost.in(folder).plugin(notes).start()) {
            JsonNode heard =
                    air.call("n.watch", json("{'id': 'bad', " + fault + "}")).orElseThrow();

            assertThat(heard).hasToString("[\"rejected\"]");
            assertThat(air.events().single("n.noted").payload().path("id").asText())
                    .isEqualTo("rejected");
            assertThat(air.select("SELECT id FROM n_notes")).hasToString("[{\"id\":\"rejected\"}]");
            air.assertReplayable();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM sessions",
                "WITH one AS (SELECT 1) DELETE FROM sessions RETURNING id",
                "WITH one AS (SELECT 1) DELETE FROM sessions"
            })
    void aPluginCanOnlyQuery(String sql) {
        TestJar plugin = Plugins.withTool("q", "", "r.tables().select(JsonNode.class, \"" + sql + "\")");

        try (TestHost air = TestHost.in(folder).plugin(plugin).start()) {
            assertThat(air.call("q.run", "{}").error().message())
                    .contains("only a SELECT can be run: " + sql + ", at q.Entry");
            assertThat(air.select("SELECT id FROM sessions")).hasSize(1);
        }
    }

    @Test
    void aTableChangesShapeByReplay() {
        try (TestHost air = TestHost.in(folder).plugin(notes("parent")).start()) {
            air.emit("n.noted", json("{'id': 'a'}"));
            air.emit("n.noted", json("{'id': 'b', 'parent': 'a'}"));
        }
        try (TestHost air = TestHost.in(folder).plugin(notes("above")).start()) {
            air.emit("n.noted", json("{'id': 'c', 'parent': 'b'}"));

            assertThat(air.select("SELECT above FROM n_notes")).hasToString(json("[{}, {'above':'a'}, {'above':'b'}]"));
        }
    }

    @Test
    void anAbsentPluginsEventsAndTablesStay() {
        try (TestHost air = TestHost.in(folder).plugin(notes).start()) {
            air.emit("n.noted", json("{'id': 'a'}"));
        }
        Disk.deleteTree(folder.resolve("home/plugins"));

        try (TestHost air = TestHost.in(folder).start()) {
            air.assertReplayable();
            air.events().single("n.noted");
            assertThat(air.select("SELECT * FROM n_notes")).hasSize(1);
        }
    }

    @Test
    void aSessionPinsEachVersionsSchema() {
        emitUnder("{version: 1, %s, schema: {required: [a]}}", "{'a': 1}");

        assertThat(emitUnder("{version: 1, %s, schema: {required: [a], description: Only words.}}", "{'a': 1}")
                        .version())
                .isEqualTo(1);
        assertThatThrownBy(() -> emitUnder("{version: 1, %s, schema: {required: [b]}}", "{'b': 1}"))
                .hasMessageContaining("raise the version")
                .hasMessageContaining("air session new");
        assertThat(emitUnder(
                                "{version: 2, %1$s, schema: {required: [b]}}, {version: 1, %1$s, schema: {required: [a]}}",
                                "{'b': 1}")
                        .version())
                .isEqualTo(2);
    }

    @Test
    void aPendingIntentWaitsForItsPluginAndIsReconciledOnce() {
        TestJar plugin = Plugins.of(
                "i", """
                events:
                  - {type: i.asked, persistence: durable, schema: {required: [job]}, intent: {key: job, closed_by: [i.done]}}
                  - {type: i.done, persistence: durable, schema: {}}
                """, "b.reconciler(\"i.asked\", JsonNode.class, r -> r.events().emit(\"i.done\", r.payload()));");
        try (TestHost air = TestHost.in(folder).plugin(plugin).start()) {
            air.emit("i.asked", json("{'job': 'finished'}"));
            air.emit("i.asked", json("{'job': 'open'}"));
            air.emit("i.done", json("{'job': 'finished'}"));
        }
        Disk.deleteTree(folder.resolve("home/plugins"));
        try (TestHost air = TestHost.in(folder).start()) {
            assertThat(air.notices()).singleElement().asString().contains("i.asked", "its plugin is not available");
        }
        TestHost.in(folder).plugin(plugin).start().close();

        try (TestHost air = TestHost.in(folder).start()) {
            assertThat(air.events().payloads("i.done")).hasToString(json("[{'job':'finished'}, {'job':'open'}]"));
            assertThat(air.startedPlugins()).isEmpty();
        }
    }

    private Event emitUnder(String versions, String payload) {
        String events = "events: [" + versions.formatted("type: v.said, persistence: durable") + "]";
        try (TestHost air = TestHost.in(folder)
                .plugin(TestJar.named("v").manifest(Plugins.header("v") + events))
                .start()) {
            return air.emit("v.said", json(payload));
        }
    }

    private static TestJar notes(String column) {
        return Plugins.of("n", NOTES.formatted(column), PROJECTION.formatted(column));
    }
}
