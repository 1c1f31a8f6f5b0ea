package air.host.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.Scratch;
import air.host.ScratchTest;
import air.host.store.Rejection;
import air.spi.events.Event;
import air.spi.events.Subscription;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EventBusTest extends ScratchTest {
    private static final String FRAME = "{'frame_id': 'f', 'duration_ms': 1}";

    private final List<Event> seen = new CopyOnWriteArrayList<>();

    @Test
    void anEphemeralEventKeepsItsPlaceAndIsNotStored() {
        try (Subscription all = air.session().bus().subscribe("*", 1, seen::add)) {
            air.emit("user.message.created", Scratch.messagePayload("m1"));
            air.emit("hud.frame.rendered", FRAME);
            air.emit("user.message.created", Scratch.messagePayload("m2"));
        }

        assertThat(seen).extracting(Event::seq).containsExactly(2L, 0L, 3L);
    }

    @Test
    void aStuckListenerStallsNoWriterAndMissesNoDurableEvent() {
        var release = new CompletableFuture<Boolean>();
        try (Subscription stuck = air.session().bus().subscribe("user.*", 0, event -> {
            release.join();
            seen.add(event);
        })) {
            for (int i = 0; i < 3000; i++) {
                air.emit("user.message.created", Scratch.messagePayload("m" + i));
            }
            release.complete(true);
        }

        assertThat(seen.stream().map(Event::seq).toList())
                .isEqualTo(LongStream.rangeClosed(2, 3001).boxed().toList());
    }

    @Test
    void aThrowingListenerGetsTheNextEventAndOtherWritersAreHeard() {
        try (Subscription throwing = air.session().bus().subscribe("*", 0, event -> {
                    seen.add(event);
                    throw new IllegalStateException("a broken listener");
                });
                var other = new Scratch(folder)) {
            other.emit("user.message.created", Scratch.messagePayload("m"));
        }

        assertThat(seen).extracting(Event::type).containsExactly("session.created", "user.message.created");
    }

    @Test
    void aRejectedEventIsNotPublished() {
        try (Subscription all = air.session().bus().subscribe("*", 1, seen::add)) {
            assertThatThrownBy(() -> air.emit("tool.cancelled", "{'tool_run_id': 'absent', 'reason': 'r'}"))
                    .isInstanceOf(Rejection.class);
        }

        assertThat(seen).isEmpty();
    }
}
