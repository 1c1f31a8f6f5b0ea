package air.host.events;

import air.host.json.JsonSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of an event type, with all that the registry knows of it.
 *
 * @param synced whether its events are on the disk, not only committed, before the producer goes on
 * @param intent set if it announces an effect outside the log
 */
public record RegisteredType(
        EventType id,
        JsonSchema schema,
        boolean synced,
        @Nullable Intent intent) {

    public static final String CORE = "core";

    /** An intent is open until a later event of a closing type has the same value under the payload's key. */
    public record Intent(String key, List<String> closedBy) {}

    public String name() {
        return id.type();
    }

    public boolean durable() {
        return id.persistence() == EventType.Persistence.DURABLE;
    }

    public static String namespaceOf(String name) {
        int dot = name.indexOf('.');
        return dot < 0 ? name : name.substring(0, dot);
    }
}
