package air.host.sessions;

import air.host.events.Admitted;
import air.host.events.Envelopes;
import air.host.events.EventBus;
import air.host.events.EventLog;
import air.host.events.EventStore;
import air.host.events.Rights;
import air.host.events.SessionFormat;
import air.host.json.Json;
import air.host.json.Timestamps;
import air.host.json.Violation;
import air.host.project.Disk;
import air.host.project.Project;
import air.host.registry.CoreEvent;
import air.host.store.Database.Durability;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.Event;
import air.spi.events.EventSource;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A project's sessions. Each is a folder that appears whole, with its first event, or not at all. */
public final class Sessions implements AutoCloseable {

    private static final String FOLDER = "sessions";
    private static final String CURRENT = "current-session";

    private final SessionServices services;
    private final Project project;
    private final Map<String, Session> open = new HashMap<>();

    public Sessions(SessionServices services) {
        this.services = services;
        this.project = services.project();
    }

    public SessionServices services() {
        return services;
    }

    public Path folder() {
        return project.local().resolve(FOLDER);
    }

    public List<String> ids() {
        return Disk.list(folder()).stream()
                .map(path -> String.valueOf(path.getFileName()))
                .filter(this::exists)
                .toList();
    }

    public boolean exists(String id) {
        return Envelopes.isSessionId(id) && Files.exists(folder().resolve(id).resolve(Session.DATABASE));
    }

    public synchronized Session open(String id) {
        if (!open.containsKey(id) && !exists(id)) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "there is no session " + Violation.abbreviate(id) + "; `air session list` shows those that exist");
        }
        return open.computeIfAbsent(id, found -> new Session(found, folder().resolve(found), services));
    }

    /** Looks at a session without keeping it open. */
    public synchronized <T> T peek(String id, Function<Session, T> look) {
        boolean wasOpen = open.containsKey(id);
        try {
            return look.apply(open(id));
        } finally {
            if (!wasOpen) {
                release(id);
            }
        }
    }

    /** The first answer that a session gives, the newest first. One that cannot be read gives none. */
    public <T> Optional<T> search(Function<Session, Optional<T>> look) {
        List<String> ids = ids();
        for (int i = ids.size() - 1; i >= 0; i--) {
            try {
                Optional<T> answer = peek(ids.get(i), look);
                if (answer.isPresent()) {
                    return answer;
                }
            } catch (AirException e) {
                if (!e.error().kind().equals(ErrorKinds.STORAGE)) {
                    throw e;
                }
            }
        }
        return Optional.empty();
    }

    /** The id of the session that was created last. */
    public Optional<String> currentId() {
        return Disk.read(project.local().resolve(CURRENT)).map(String::strip).filter(this::exists);
    }

    /** The current session if it takes new work, and otherwise a new one. */
    public synchronized Session currentOrNew() {
        // The name is settled before the session is made, so that processes which start together share one.
        String id = Disk.readOrCreate(
                        project.makeLocal("").resolve(CURRENT), services.ids().next("ses") + "\n")
                .strip();
        if (!Envelopes.isSessionId(id)) {
            return create(null);
        }
        if (!exists(id) && !createFrom(opening(id, null)) && !exists(id)) {
            return create(null); // Its folder has lost its database.
        }
        SessionSummary current = open(id).summary();
        return current.foreign() || current.status() != SessionSummary.Status.ACTIVE ? create(null) : open(id);
    }

    public Session create(@Nullable String title) {
        String id = services.ids().next("ses");
        createFrom(opening(id, title));
        return open(id);
    }

    /** Makes a session from its {@code session.created} event, and says whether it was the first to. */
    public boolean createFrom(Admitted opening) {
        String id = opening.event().sessionId();
        Path target = project.makeLocal(FOLDER).resolve(id);
        // The log holds whatever its tools have read.
        Path temporary = Disk.makePrivateFolder(Disk.temporaryFor(target));
        try {
            project.noteHome(services.home().id());
            writeFirstEvent(temporary.resolve(Session.DATABASE), opening);
            if (!Disk.publishFolder(temporary, target)) {
                return false;
            }
        } finally {
            Disk.deleteTree(temporary);
        }
        makeCurrent(id);
        return true;
    }

    public synchronized void release(String id) {
        Session session = open.remove(id);
        if (session != null) {
            session.close();
        }
    }

    @Override
    public synchronized void close() {
        List.copyOf(open.keySet()).forEach(this::release);
    }

    void makeCurrent(@Nullable String id) {
        Path pointer = project.local().resolve(CURRENT);
        if (id == null) {
            Disk.deleteTree(pointer);
        } else {
            Disk.replace(pointer, id + "\n");
        }
    }

    private void writeFirstEvent(Path file, Admitted opening) {
        SessionFormat.create(file, services.home().id(), services.core());
        try (var log = new EventLog(SessionFormat.open(file));
                var store = new EventStore(
                        SessionFormat.open(file),
                        services.core(),
                        new EventBus(log),
                        services.ids().token())) {
            store.appendAll(List.of(opening), Durability.SYNCED);
        }
    }

    private Admitted opening(String id, @Nullable String title) {
        ObjectNode payload = Json.object()
                .put("session_id", id)
                .put("project_id", project.id())
                .put("project_root", project.root().toString())
                .put("title", title)
                .removeNulls();
        var event = new Event(
                0,
                services.ids().next("evt"),
                CoreEvent.SESSION_CREATED.type(),
                1,
                Timestamps.now(services.clock()),
                id,
                project.id(),
                EventSource.of(EventSource.Kind.SYSTEM, null),
                List.of("system"),
                payload,
                Event.Origin.HOST);
        return services.ingestor().admit(event, Rights.ALL);
    }
}
