package air.host.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.Scratch;
import air.host.ScratchTest;
import air.host.store.Rejection;
import air.spi.events.Event;
import air.spi.events.NewEvent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvariantsTest extends ScratchTest {
    private static final String EVIDENCE = "'evidence_ref_id': 'e', 'kind': 'log', 'ref': 'r', 'claim': 'c'";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            task.started       | 'agent_id': 'a', 'attempt_id': 'n', 'attempt_index': 1    | task_id
            agent.started      | 'agent_id': 'n', 'agent_type': 'executor'                 | task_id
            tool.started       | 'tool_run_id': 'n', 'tool_name': 't', 'input_json': {}    | task_id agent_id
            command.started    | 'command_run_id': 'n', 'command': 'c', 'cwd': '.'         | task_id agent_id tool_run_id
            diagnostic.created | 'diagnostic_id': 'n', 'severity': 'error', 'message': 'm', 'semantic_signature': 's' \
                               | command_run_id artifact_id
            evidence.created   | 'evidence_ref_id': 'n', 'kind': 'log', 'ref': 'r', 'claim': 'c' \
                               | task_id agent_id tool_run_id command_run_id artifact_id diagnostic_id message_id
            """)
    void aReferenceNeedsItsRow(String type, String fields, String references) {
        air.startTask("t", "a");
        long before = air.session().log().lastSeq();

        for (String key : references.split(" ")) {
            assertThatThrownBy(() -> air.emit(type, "{%s, '%s': 'absent'}".formatted(fields, key)))
                    .isInstanceOf(Rejection.class)
                    .hasMessageContaining("\"absent\"");
        }

        assertThat(air.session().log().lastSeq()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tool.cancelled    | {'tool_run_id': '%s', 'reason': 'r'}                        | r
            command.completed | {'command_run_id': '%s', 'exit_code': 0, 'duration_ms': 1}  | c
            agent.cancelled   | {'agent_id': '%s', 'reason': 'r'}                           | a
            """)
    void onlyWhatRunsCanFinish(String type, String payload, String id) {
        air.startTask("t", "a");
        air.emit("tool.started", "{'tool_run_id': 'r', 'tool_name': 't', 'input_json': {}}");
        air.emit("command.started", "{'command_run_id': 'c', 'command': 'c', 'cwd': '.'}");

        air.emit(type, payload.formatted(id));

        assertThatThrownBy(() -> air.emit(type, payload.formatted(id))).hasMessageContaining("has already finished");
        assertThatThrownBy(() -> air.emit(type, payload.formatted("absent"))).hasMessageContaining("has no \"absent\"");
    }

    @Test
    void aCancelledTaskCannotStartAgain() {
        air.startTask("t", "a");
        air.emit("task.cancelled", "{'task_id': 't', 'reason': 'r', 'cancelled_by': 'user'}");

        assertThatThrownBy(() -> air.emit(
                        "task.started", "{'task_id': 't', 'agent_id': 'a', 'attempt_id': 'n', 'attempt_index': 1}"))
                .hasMessageContaining("is cancelled");
        assertThat(air.rows("SELECT id, status FROM task_attempts")).containsExactly("t-0|cancelled");
    }

    @Test
    void aTaskThatIsReferredToCannotBeRemoved() {
        air.emit("task.created", "{'task_id': 't', 'type': 'execute', 'title': 'T', 'task_spec_json': {}}");
        air.emit("evidence.created", "{" + EVIDENCE + ", 'task_id': 't'}");

        assertThatThrownBy(() -> air.emit("task.removed", "{'task_id': 't', 'reason': 'r', 'removed_by': 'user'}"))
                .hasMessageContaining("evidence_refs refers to it");
    }

    @Test
    void aReplyMayFailWithoutADraft() {
        Event failed =
                air.emit("assistant.message.failed", "{'message_id': 'm', 'error': {'kind': 'k', 'message': 'm'}}");

        assertThat(failed.seq()).isEqualTo(2);
        assertThat(air.rows("SELECT id FROM message_drafts")).isEmpty();
    }

    @Test
    void aBatchIsStoredWholeOrNotAtAll() {
        NewEvent fine = NewEvent.of("user.message.created", Scratch.json(Scratch.messagePayload("m")));

        assertThatThrownBy(() -> air.session().system().emit(List.of(fine, fine)))
                .hasMessageContaining("already has");

        assertThat(air.rows("SELECT type FROM events UNION ALL SELECT id FROM messages"))
                .containsExactly("session.created");
    }
}
