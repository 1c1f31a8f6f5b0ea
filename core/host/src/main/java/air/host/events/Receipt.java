package air.host.events;

import air.host.store.Rejection;
import air.spi.events.Event;
import org.jspecify.annotations.Nullable;

/**
 * What became of an event.
 *
 * @param event with its position, if it is in the log
 */
public record Receipt(Fate fate, Event event, @Nullable Rejection rejection) {

    public enum Fate {
        STORED,
        DUPLICATE,
        EPHEMERAL,
        REJECTED
    }
}
