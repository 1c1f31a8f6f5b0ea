package air.tui.story;

import static org.assertj.core.api.Assertions.assertThat;

import air.spi.events.Event;
import air.spi.events.EventSource;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TasksTest {

    @Test
    void onlyAWorkersCallWaitsForAnApproval() {
        var tasks = new Tasks();
        tasks.apply(event("task.created", about().put("title", "A")));
        ObjectNode refusal = about().put("blocker_kind", "permission").put("reason", "The merge was denied");

        assertThat(tasks.apply(event("task.blocked", refusal))).isNotEmpty();
        assertThat(tasks.news().orElseThrow()).contains("a (A): blocked\nThe merge was denied");

        assertThat(tasks.apply(event("task.blocked", refusal.deepCopy().put("agent_id", "agent_1"))))
                .isEmpty();
        assertThat(tasks.news().orElseThrow()).contains("a (A): waits for your approval");
    }

    private static ObjectNode about() {
        return JsonNodeFactory.instance.objectNode().put("task_id", "a");
    }

    private static Event event(String type, ObjectNode payload) {
        EventSource source = EventSource.of(EventSource.Kind.SCHEDULER, null);
        return new Event(1, "e", type, 1, Instant.EPOCH, "s", null, source, List.of(), payload, Event.Origin.HOST);
    }
}
