package air.host.transfer;

import static air.host.Scratch.envelope;
import static air.host.Scratch.json;
import static air.host.Scratch.message;
import static air.host.Scratch.opening;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.ScratchTest;
import air.host.events.Envelopes;
import air.host.events.Receipt;
import air.host.json.Json;
import air.host.sessions.Session;
import air.host.sessions.Sessions;
import air.host.store.Rejection;
import air.spi.events.Event;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest extends ScratchTest {
    @Test
    void readsAFileAsPeopleSaveIt() {
        String saved = "\uFEFF" + Json.write(opening()) + "\r\n\r\n  \t\n" + Json.write(message("m1")) + "\r\n{\r\n"
                + Json.write(message("m2"));

        ImportReport report = air.ingest(saved);

        assertThat(air.rows("SELECT id FROM messages")).containsExactly("m1", "m2");
        assertThat(report.errors()).extracting(ImportReport.LineError::line).containsExactly(5L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id         | ''                    | invalid_envelope | $.id
            version    | 2                     | unknown_version  | $.version
            version    | '1'                   | invalid_envelope | $.version
            timestamp  | '2026-02-30T00:00:00Z'| invalid_envelope | $.timestamp
            timestamp  | '2026-05-27 10:00:00' | invalid_envelope | $.timestamp
            session_id | '../s'                | invalid_envelope | $.session_id
            session_id | 'other'               | unknown_session  | $.session_id
            source     | {'kind': 'ghost'}     | invalid_envelope | $.source.kind
            route      | ['main', 7]           | invalid_envelope | $.route[1]
            type       | 'user.message.sung'   | unknown_type     | $.type
            colour     | 'red'                 | invalid_envelope | [colour]
            payload    | {'message_id': 1}     | invalid_payload  | $.payload.message_id
            """)
    void aBadLineIsNamedAndStopsNoOther(String key, String value, String code, String place) {
        ImportReport report = air.ingest(opening(), message("bad").set(key, json(value)), message("good"));

        assertThat(report.errors()).singleElement().satisfies(error -> {
            assertThat(error.line()).isEqualTo(2);
            assertThat(Json.word(error.code())).isEqualTo(code);
            assertThat(error.message()).contains(place);
        });
        assertThat(air.rows("SELECT seq, id FROM events")).containsExactly("1|e0", "2|good");
        assertThat(air.host().sessions().ids()).containsExactly("s");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[]", "null", "{} {}", "{\"id\": 1, \"id\": 2}", "{\"id\": \"", "\0\0\0\0", "1e99999999999"})
    void whatIsNoEnvelopeIsRejected(String line) {
        ImportReport report = air.ingest(line + "\n" + Json.write(opening()));

        assertThat(report.count(Receipt.Fate.REJECTED)).isEqualTo(1);
        assertThat(report.count(Receipt.Fate.STORED)).isEqualTo(1);
    }

    @Test
    void refusesWhatIsPastALimit() {
        String deep = "[".repeat(100_000);
        String large = Json.write(message("large")).replace("[]", '"' + "x".repeat(Envelopes.MAX_BYTES) + '"');
        ObjectNode far = message("far").set("route", Json.array(Collections.nCopies(65, "hop")));

        ImportReport report = air.ingest(
                String.join("\n", Json.write(opening()), deep, large, Json.write(far), Json.write(message("m"))));

        assertThat(report.errors())
                .extracting(ImportReport.LineError::message)
                .satisfiesExactly(
                        nesting -> assertThat(nesting).contains("limit of 200"),
                        size -> assertThat(size).contains("limit of 16 MiB"),
                        route -> assertThat(route).contains("limit of 64"));
        assertThat(air.rows("SELECT id FROM messages")).containsExactly("m");
    }

    @Test
    void theSameEventIsADuplicateAndAnotherUnderItsIdAConflict() {
        air.ingest(opening(), message("m1"));
        ObjectNode sameInstant = message("m1").put("timestamp", "2026-05-27T12:00:00+02:00");

        ImportReport report = air.ingest(opening(), sameInstant, message("m2").put("id", "m1"));

        assertThat(report.count(Receipt.Fate.DUPLICATE)).isEqualTo(2);
        assertThat(report.errors())
                .extracting(ImportReport.LineError::code)
                .containsExactly(Rejection.Code.ID_CONFLICT);
        assertThat(air.rows("SELECT id FROM messages")).containsExactly("m1");
    }

    @Test
    void derivesTheQueryColumns() {
        ObjectNode event = envelope("e1", "tool.started", "{'tool_run_id': 'r', 'tool_name': 't', 'input_json': null}");
        event.set("source", json("{'kind': 'agent', 'id': 'a7'}"));
        event.set("route", json("['main', 'scheduler', 'a7']"));

        air.ingest(opening(), event);

        assertThat(air.rows("SELECT route_text, agent_id, tool_run_id, origin FROM events WHERE seq = 2"))
                .containsExactly("main/scheduler/a7|a7|r|import");
    }

    @Test
    void keepsTextAndNumbersExactly() throws IOException {
        String content =
                "[\"'); DROP TABLE events; -- \\u0000 容量 😀\",12345678901234567890123,0.10000000000000000001,null]";

        air.ingest(Json.write(opening()) + "\n" + Json.write(message("m")).replace("[]", content));

        assertThat(air.session()
                        .log()
                        .select("SELECT content_json FROM messages")
                        .get(0)
                        .path("content_json"))
                .isEqualTo(Json.parse(content.getBytes(UTF_8)));
    }

    @Test
    void routesEachLineToItsSession() {
        var lines = new ArrayList<JsonNode>();
        for (int i = 0; i < 40; i++) {
            ObjectNode opening = opening().put("session_id", "s" + i);
            opening.withObjectProperty("payload").put("session_id", "s" + i);
            lines.add(0, opening);
            lines.add(message("m").put("session_id", "s" + i));
        }

        assertThat(air.ingest(lines.toArray(JsonNode[]::new)).count(Receipt.Fate.STORED))
                .isEqualTo(80);

        Sessions sessions = air.host().sessions();
        assertThat(sessions.ids())
                .hasSize(40)
                .allMatch(id -> sessions.peek(id, Session::summary).events() == 2);
    }

    @Test
    void aSlowProducersEventIsAcknowledgedBeforeTheNextComes() throws Exception {
        var producer = new PipedOutputStream();
        var in = new PipedInputStream(producer);
        var acknowledged = new LinkedBlockingQueue<Event>();
        var report = CompletableFuture.supplyAsync(
                () -> new Import(air.host().sessions(), acknowledged::addAll).run(in, () -> false));

        try (producer) {
            for (JsonNode event : List.of(opening(), message("m1"), message("m2"))) {
                producer.write((Json.write(event) + "\n").getBytes(UTF_8));
                producer.flush();
                assertThat(acknowledged.take().id()).isEqualTo(event.path("id").asText());
            }
        }

        assertThat(report.get().count(Receipt.Fate.STORED)).isEqualTo(3);
    }

    @Test
    void countsEveryErrorAndListsTheFirstThousand() {
        ImportReport report = air.ingest("x\n".repeat(1500));

        assertThat(report.count(Receipt.Fate.REJECTED)).isEqualTo(1500);
        assertThat(report.errors())
                .hasSize(1000)
                .last()
                .extracting(ImportReport.LineError::line)
                .isEqualTo(1000L);
    }

    @Test
    void whatIsInTheWayOfASessionStopsNoOther() throws IOException {
        Path sessions = air.host().sessions().folder();
        Files.createDirectories(sessions.resolve("hollow/artifacts"));
        Files.createFile(sessions.resolve("file"));
        var lines = new ArrayList<JsonNode>();
        for (String id : List.of("hollow", "file", "s")) {
            ObjectNode opening = opening().put("session_id", id);
            opening.withObjectProperty("payload").put("session_id", id);
            lines.addAll(List.of(opening, message("m").put("session_id", id)));
        }

        ImportReport report = air.ingest(lines.toArray(JsonNode[]::new));

        assertThat(report.errors())
                .hasSize(4)
                .first()
                .extracting(ImportReport.LineError::message)
                .asString()
                .contains("hollow is in the way");
        assertThat(air.rows("SELECT id FROM messages")).containsExactly("m");
    }
}
