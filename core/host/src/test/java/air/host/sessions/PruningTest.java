package air.host.sessions;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Scratch;
import air.host.ScratchTest;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PruningTest extends ScratchTest {
    private static final Pruning.Policy DELETED = new Pruning.Policy(false, null);

    @Test
    void removesWhatThePolicyNamesAndNothingInADryRun() {
        String active = air.host().sessions().create(null).id();
        String archived = marked("session.archived");
        String deleted = marked("session.deleted");
        Sessions sessions = air.host().sessions();

        assertThat(Pruning.run(sessions, new Pruning.Policy(true, null), true).removed())
                .containsExactly(archived, deleted);
        assertThat(Pruning.run(sessions, new Pruning.Policy(false, Duration.ofDays(1)), false)
                        .removed())
                .containsExactly(deleted);

        assertThat(sessions.ids()).containsExactly(active, archived);
        assertThat(sessions.currentId()).contains(archived);
    }

    @Test
    void keepsASessionThatAnotherHostWrites() {
        String id = marked("session.deleted");

        try (var other = new Scratch(folder)) {
            assertThat(Pruning.run(other.host().sessions(), DELETED, false).kept())
                    .containsOnlyKeys(id);
        }
    }

    @Test
    void anImportedEventRemovesNothing() {
        air.ingest(Scratch.opening(), Scratch.envelope("e1", "session.deleted", "{'session_id': 's'}"));

        assertThat(Pruning.run(air.host().sessions(), DELETED, false).kept().get("s"))
                .contains("air session delete s");
    }

    private String marked(String type) {
        String id = air.host().sessions().create(null).id();
        air.emit(type, "{'session_id': '" + id + "'}");
        return id;
    }
}
