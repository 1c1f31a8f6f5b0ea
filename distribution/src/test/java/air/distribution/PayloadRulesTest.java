package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.json.Json;
import air.host.store.Rejection;
import air.host.transfer.ImportReport;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Breaks each rule of each type's schema in turn, in a payload that is otherwise valid. */
class PayloadRulesTest {
    @AutoClose
    private Host host;

    private record Mutant(String rule, String key, Consumer<ObjectNode> damage) {}

    @TestFactory
    Stream<DynamicTest> everyBrokenRuleIsRejectedByName(@TempDir Path folder) {
        host = new Air(folder).openHost();
        Story.ingest(host, Story.events().subList(0, 1));
        var firstOfEachType = new LinkedHashMap<String, ObjectNode>();
        Story.events()
                .forEach(event -> firstOfEachType.putIfAbsent(event.path("type").asText(), event));
        return firstOfEachType.entrySet().stream()
                .map(sample -> DynamicTest.dynamicTest(sample.getKey(), () -> check(sample.getValue())));
    }

    private void check(ObjectNode valid) {
        List<Mutant> mutants = mutantsOf(
                host.registry().require(valid.path("type").asText(), 1).schema().document());
        assertThat(mutants).extracting(Mutant::rule).contains("required", "type", "additionalProperties");

        var damaged = new ArrayList<ObjectNode>();
        for (Mutant mutant : mutants) {
            ObjectNode event = valid.deepCopy().put("id", "mutant");
            mutant.damage().accept(event.withObjectProperty("payload"));
            damaged.add(event);
        }
        List<ImportReport.LineError> errors = Story.ingest(host, damaged).errors();

        assertThat(errors).zipSatisfy(mutants, (error, mutant) -> {
            assertThat(error.code()).isEqualTo(Rejection.Code.INVALID_PAYLOAD);
            assertThat(error.message()).contains("$.payload", mutant.key(), "(" + mutant.rule() + ")");
        });
        assertThat(host.sessions().open(Story.SESSION).log().lastSeq()).isEqualTo(1);
    }

    private static List<Mutant> mutantsOf(JsonNode schema) {
        var mutants = new ArrayList<Mutant>();
        mutants.add(new Mutant("additionalProperties", "unheard_of", payload -> payload.put("unheard_of", 1)));
        Json.texts(schema.path("required"))
                .forEach(key -> mutants.add(new Mutant("required", key, payload -> payload.remove(key))));
        schema.path("properties").forEachEntry((key, property) -> {
            if (property.has("enum")) {
                mutants.add(new Mutant("enum", key, payload -> payload.put(key, "unheard_of")));
            } else if (property.has("type")) {
                JsonNode wrong =
                        property.path("type").asText().equals("string") ? IntNode.valueOf(1) : TextNode.valueOf("1");
                mutants.add(new Mutant("type", key, payload -> payload.set(key, wrong)));
                mutants.add(new Mutant("type", key, payload -> payload.putNull(key)));
            }
        });
        return mutants;
    }
}
