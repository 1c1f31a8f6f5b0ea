package air.host.transfer;

import static air.host.Scratch.envelope;
import static air.host.Scratch.json;
import static air.host.Scratch.message;
import static air.host.Scratch.opening;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.ScratchTest;
import air.host.events.Envelopes;
import air.host.events.Receipt;
import air.host.json.Json;
import air.host.recovery.Audit;
import air.host.store.Rejection;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is accepted can be read back, and is the same when it comes again. */
class RoundTripTest extends ScratchTest {
    @BeforeEach
    void open() {
        air.ingest(opening());
    }

    static Stream<String> values() {
        return Stream.of(
                "1.2345678E7",
                "1.5e1",
                "1e0",
                "1.2345678901e10",
                "1.2345678901234567890123e22",
                "1.0",
                "-0.0",
                "1e2",
                "1e999999",
                "1e-999999",
                "1".repeat(500) + "e-505",
                "{\"id\": \"\\ud800x\\udc00\"}");
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueThatComesAgainIsADuplicate(String value) {
        assertThat(air.ingest(lineWith(value)).count(Receipt.Fate.STORED)).isEqualTo(1);
        assertThat(air.ingest(lineWith(value)).count(Receipt.Fate.DUPLICATE)).isEqualTo(1);
        assertThat(Audit.verify(air.session()).problems()).isEmpty();
    }

    @Test
    void anUnknownOffsetIsUtc() {
        air.ingest(message("m"));

        assertThat(air.ingest(message("m").put("timestamp", "2026-05-27T10:00:00-00:00"))
                        .count(Receipt.Fate.DUPLICATE))
                .isEqualTo(1);
    }

    static Stream<String> hugeNumbers() {
        return Stream.of("10e2147483647", "1e-1000000", "1".repeat(997) + "e5", "1".repeat(501));
    }

    @ParameterizedTest
    @MethodSource("hugeNumbers")
    void aHugeNumberIsRefusedWhereverItStands(String number) {
        String inSource =
                Json.write(message("m")).replace("\"main\"}", "\"main\",\"metadata\":{\"n\":" + number + "}}");

        assertThat(air.ingest(lineWith(number) + "\n" + inSource).errors())
                .allMatch(error -> error.code() == Rejection.Code.TOO_LARGE)
                .extracting(error -> error.message().replaceFirst(":.*", ""))
                .containsExactly("$.payload.content_json[0]", "$.source.metadata.n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9999-12-31T23:59:60Z",
                "9999-12-31T23:59:60.000000001Z",
                "0000-01-01T00:00:00+01:00",
                "2026-05-27T10:00:00.1234567891Z",
                "2026-05-27T10:00:00+18:01"
            })
    void aTimePastALimitIsRefusedWithTheLimits(String time) {
        assertThat(air.ingest(message("m").put("timestamp", time)).errors())
                .singleElement()
                .extracting(ImportReport.LineError::message)
                .asString()
                .contains("$.timestamp", "9 fraction digits", "18 hours", "9999");
    }

    @Test
    void sqlOrdersTheLogsTimes() {
        air.ingest(
                message("third").put("timestamp", "2026-05-27T10:00:00.123456789Z"),
                message("second").put("timestamp", "2026-05-27T12:00:00.123+02:00"),
                message("leap").put("timestamp", "2016-12-31T23:59:60Z"));

        assertThat(air.rows("SELECT id FROM events ORDER BY timestamp"))
                .containsExactly("leap", "e0", "second", "third");
    }

    @Test
    void anIdWithHalfACharacterIsRefused() {
        String line = Json.write(message("m")).replace("\"message_id\":\"m\"", "\"message_id\":\"\\ud800\"");

        assertThat(air.ingest(line).errors())
                .extracting(ImportReport.LineError::message)
                .containsExactly("$.payload.message_id: an id cannot hold half of a surrogate pair");
    }

    @Test
    void tooManyValuesAreRefusedFromALineAndFromTheHost() {
        String zeros = "0,".repeat(Envelopes.MAX_VALUES) + "0";

        assertThat(air.ingest(lineWith(zeros)).errors()).singleElement().satisfies(error -> {
            assertThat(error.code()).isEqualTo(Rejection.Code.TOO_LARGE);
            assertThat(error.message()).startsWith("$: at column").endsWith("limit of 1000000");
        });
        assertThatThrownBy(() -> air.emit(
                        "user.message.created", Json.write(json(lineWith(zeros)).path("payload"))))
                .hasMessageEndingWith("limit of 1000000");
    }

    @Test
    void deltasThatComeAgainAddNoText() {
        JsonNode started =
                envelope("e1", "assistant.message.started", "{'message_id': 'm', 'canonical_format': 'anthropic'}");
        air.ingest(started, delta(0, "Hel"), delta(1, "lo"));
        restart();
        air.ingest(started, delta(0, "Hel"), delta(1, "lo"), delta(2, "!"), delta(2, "!"));
        restart();

        assertThat(air.rows("SELECT streamed_text FROM message_drafts")).containsExactly("Hello!");
    }

    private static JsonNode delta(int sequence, String text) {
        String payload = "{'message_id': 'm', 'delta': '%s', 'sequence': %d}".formatted(text, sequence);
        return envelope("d" + sequence, "assistant.message.delta", payload);
    }

    private static String lineWith(String content) {
        return Json.write(message("m")).replace("[]", "[" + content + "]");
    }
}
