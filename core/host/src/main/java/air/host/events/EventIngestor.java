package air.host.events;

import air.host.json.Json;
import air.host.json.Violation;
import air.host.store.Rejection;
import air.host.store.Rejection.Code;
import air.spi.errors.AirException;
import air.spi.events.Event;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one gate that every event passes: envelope, type and version, the producer's right, then the payload. */
public final class EventIngestor {

    private final Supplier<EventRegistry> current;
    private final boolean development;
    private final Consumer<String> warnings;
    private final Set<String> warnedTypes = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Provenance latest;

    /** In development, an unknown namespaced event is published as ephemeral instead of being rejected. */
    public EventIngestor(Supplier<EventRegistry> current, boolean development, Consumer<String> warnings) {
        this.current = current;
        this.development = development;
        this.warnings = warnings;
    }

    public EventRegistry registry() {
        return current.get();
    }

    /** The version that an event of this type gets when its producer names none. */
    public int defaultVersion(String type) {
        EventRegistry registry = registry();
        return registry.knows(type) ? registry.require(type, null).id().version() : 1;
    }

    /** Checks an event, on any thread, or throws a {@link Rejection}. */
    public Admitted admit(Event event, Rights rights) {
        Storable.check(event);
        EventRegistry registry = registry();
        if (development && !registry.knows(event.type()) && isUnclaimed(event.type(), rights)) {
            if (warnedTypes.add(event.type())) {
                warnings.accept(event.type() + " is not registered, so it is published as ephemeral and not stored");
            }
            return new Admitted(event, null);
        }
        RegisteredType type = registry.require(event.type(), event.version());
        if (!rights.allow(type.id())) {
            throw new Rejection(
                    Code.FORBIDDEN,
                    "the plugin %s may not emit %s, which belongs to %s"
                            .formatted(rights.producer(), type.name(), type.id().owner()));
        }
        checkPayload(event, type);
        if (!type.durable()) {
            return new Admitted(event, null);
        }
        Projector projector = registry.projectorOf(type).orElse(null);
        if (projector != null) {
            start(projector);
        }
        Update update = projector == null ? Update.NONE : projector.plan(event).namingPaths();
        Provenance provenance = provenanceOf(event);
        @Nullable Object[] columns = EventRows.columnsOf(event, type, provenance);
        return new Admitted(event, new Admitted.Storage(type, projector, update, provenance, columns));
    }

    private Provenance provenanceOf(Event event) {
        Provenance provenance = latest;
        if (provenance == null || !provenance.fits(event)) {
            provenance = Provenance.of(event);
            latest = provenance;
        }
        return provenance;
    }

    /**
     * Development mode is for trying out a type before declaring it. It opens nobody else's namespace, and a reserved
     * one stays closed while its plugin is absent.
     */
    private boolean isUnclaimed(String type, Rights rights) {
        String namespace = RegisteredType.namespaceOf(type);
        return type.matches("[a-z][a-z0-9-]*(\\.[a-z][a-z0-9_-]*)+")
                && (namespace.equals(rights.producer()) || !registry().isClaimed(namespace));
    }

    private static void checkPayload(Event event, RegisteredType type) {
        List<Violation> violations = type.schema().check(event.payload(), "$.payload");
        if (violations.isEmpty() && type.name().startsWith("session.")) {
            violations = event.sessionId().equals(Json.text(event.payload(), "session_id"))
                    ? List.of()
                    : List.of(new Violation("$.payload.session_id", "const", "must equal $.session_id"));
        }
        if (!violations.isEmpty()) {
            throw new Rejection(Code.INVALID_PAYLOAD, type.name() + ": " + Violation.describe(violations));
        }
    }

    private static void start(Projector projector) {
        try {
            projector.start();
        } catch (AirException e) {
            throw new Rejection(Code.PROJECTION_FAILED, e.getMessage(), e);
        }
    }
}
