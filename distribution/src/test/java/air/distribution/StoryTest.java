package air.distribution;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.events.RegisteredType;
import air.host.json.Documents;
import air.host.json.Json;
import air.host.transfer.ImportReport;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoryTest {
    @TempDir
    private Path folder;

    /** The expectations say which rows each event changes, and how. An event that they leave out changes none. */
    @Test
    void eachEventChangesExactlyItsRows() throws IOException {
        JsonNode expected;
        try (InputStream in = StoryTest.class.getResourceAsStream("/story-rows.yaml")) {
            expected = Documents.read("story-rows.yaml", in);
        }
        Map<String, JsonNode> before = Map.of();
        try (Host host = new Air(folder).openHost()) {
            for (JsonNode event : Story.events()) {
                assertThat(Story.ingest(host, List.of(event)).errors()).isEmpty();

                Map<String, JsonNode> after = rows(host);
                assertChanges(event, expected.path(event.path("id").asText()), before, after);
                before = after;
            }
        }
    }

    @Test
    void theStoryUsesEveryTypeOfTheRegistry() {
        Set<String> told = Story.events().stream()
                .map(event -> event.path("type").asText())
                .collect(toSet());
        try (Host host = new Air(folder).openHost()) {
            List<RegisteredType> types = host.registry().types().stream()
                    // Other plugins have intents and failures of their own beside the story's types.
                    .filter(type -> Set.of("core", "doctor").contains(type.id().owner()) || told.contains(type.name()))
                    .filter(type -> !type.name().startsWith("permission.call."))
                    .toList();

            assertThat(types).extracting(RegisteredType::name).containsExactlyInAnyOrderElementsOf(told);
            assertThat(types).filteredOn(RegisteredType::durable).hasSize(57);
            assertThat(types).filteredOn(type -> !type.durable()).hasSize(7);
        }
    }

    @Test
    void anExportGivesTheSameTablesInAnEmptyProject() {
        var original = new Air(folder.resolve("original")).inThisJvm();
        var copy = new Air(folder.resolve("copy")).inThisJvm();

        assertThat(original.json("events", "ingest", Story.FILE.toString()))
                .hasToString("{\"accepted\":83,\"duplicates\":0,\"ephemeral\":7,\"rejected\":0,\"errors\":[]}");
        original.other(
                        "sh",
                        "-c",
                        "\"$AIR\" session export | \"$AIR\" -C \"$0\" events ingest",
                        copy.project().toString())
                .expect(0);

        assertThat(copy.json("session", "verify").path("status").asText()).isEqualTo("passed");
        try (Host first = original.openHost();
                Host second = copy.openHost()) {
            assertThat(Story.tables(second)).isEqualTo(Story.tables(first));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"task_id", "agent_id"})
    void aWorkspaceRefersOnlyToRowsThatExist(String key) {
        ObjectNode created = Story.events().get(18);
        created.withObjectProperty("payload").remove(List.of("task_id")).put(key, "absent");

        try (Host host = new Air(folder).openHost()) {
            assertThat(Story.ingest(host, List.of(Story.events().get(0), created))
                            .errors())
                    .extracting(ImportReport.LineError::message)
                    .singleElement()
                    .asString()
                    .startsWith("$.payload.%1$s: workspaces.%1$s refers to \"absent\"".formatted(key));
        }
    }

    private static void assertChanges(
            JsonNode event, JsonNode expected, Map<String, JsonNode> before, Map<String, JsonNode> after) {
        String what = event.path("id").asText() + " " + event.path("type").asText();
        Stream<String> changed = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)));
        assertThat(changed)
                .as(what)
                .containsExactlyInAnyOrderElementsOf(
                        expected.propertyStream().map(Map.Entry::getKey).toList());
        expected.forEachEntry((key, columns) -> {
            assertThat(after.containsKey(key)).as("%s leaves %s", what, key).isEqualTo(columns.isObject());
            columns.forEachEntry(
                    (column, value) -> assertThat(Json.write(after.get(key).path(column)))
                            .as("%s: %s.%s", what, key, column)
                            .isEqualTo(Json.write(value)));
        });
    }

    private static Map<String, JsonNode> rows(Host host) {
        var rows = new HashMap<String, JsonNode>();
        Story.tables(host)
                .forEach((table, found) -> found.forEach(
                        row -> rows.put(table + "/" + row.path("id").asText(), row)));
        return rows;
    }
}
