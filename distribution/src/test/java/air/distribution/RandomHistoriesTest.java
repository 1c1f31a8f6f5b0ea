package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.events.Envelopes;
import air.host.json.Json;
import air.host.recovery.Audit;
import air.host.sessions.Session;
import air.host.store.Rejection;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The story's events in random order, about a few random entities: some valid where they land, and many not. */
class RandomHistoriesTest {
    private static final int SEEDS = 25;
    private static final int EVENTS = 600;
    private static final List<ObjectNode> TEMPLATES = Story.events();

    @TempDir
    private Path folder;

    @Test
    void liveTablesEqualReplayedOnesAndARejectionLeavesNoTrace() {
        var storedTypes = new HashSet<String>();
        var reasons = EnumSet.noneOf(Rejection.Code.class);
        for (int seed = 0; seed < SEEDS; seed++) {
            try (Host live = new Air(folder.resolve("live" + seed)).openHost();
                    Host fresh = new Air(folder.resolve("fresh" + seed)).openHost()) {
                tell(live, new Random(seed), reasons);
                Session session = live.sessions().open(Story.SESSION);
                var log = new ArrayList<JsonNode>();
                session.log().read("*", 0, Long.MAX_VALUE, event -> log.add(Envelopes.content(event)));
                log.forEach(event -> storedTypes.add(event.path("type").asText()));

                assertThat(Audit.verify(session).problems()).as("seed %d", seed).isEmpty();
                assertThat(Story.ingest(fresh, log).errors())
                        .as("seed %d", seed)
                        .isEmpty();
                assertThat(Story.tables(fresh)).as("seed %d", seed).isEqualTo(Story.tables(live));
            }
        }

        assertThat(storedTypes).as("the histories reach every durable type").hasSize(57);
        assertThat(reasons)
                .extracting(Json::word)
                .contains(
                        "invalid_payload",
                        "id_conflict",
                        "duplicate_row",
                        "missing_row",
                        "broken_reference",
                        "invalid_transition");
    }

    private static void tell(Host host, Random random, Set<Rejection.Code> reasons) {
        Story.ingest(host, TEMPLATES.subList(0, 1));
        for (int told = 0; told < EVENTS; ) {
            var batch = new ArrayList<ObjectNode>();
            for (int left = 1 + random.nextInt(60); left > 0; left--) {
                batch.add(randomEvent(random, told++));
            }
            Story.ingest(host, batch).errors().forEach(error -> reasons.add(error.code()));
        }
    }

    private static ObjectNode randomEvent(Random random, int index) {
        ObjectNode event = TEMPLATES.get(random.nextInt(TEMPLATES.size())).deepCopy();
        event.put("id", "r" + (random.nextInt(30) == 0 ? random.nextInt(index + 1) : index));
        ObjectNode payload = event.withObjectProperty("payload");
        int entities = 2 + index / 100;
        for (String key : payload.propertyStream().map(Map.Entry::getKey).toList()) {
            if (random.nextInt(40) == 0) {
                payload.remove(key);
            } else if (key.endsWith("_id") && !key.equals("session_id")) {
                payload.put(key, "x" + random.nextInt(entities));
            }
        }
        return event;
    }
}
