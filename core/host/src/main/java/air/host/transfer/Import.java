package air.host.transfer;

import air.host.events.EventStore;
import air.host.events.Receipt;
import air.host.registry.CoreEvent;
import air.host.sessions.Session;
import air.host.sessions.Sessions;
import air.host.store.Rejection;
import air.host.transfer.Validation.Valid;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.Event;
import air.spi.tools.Cancellation;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Ingests whole envelopes, one a line, into the sessions that they name. Each line stands or falls alone. */
public final class Import {

    private static final int MOST_OPEN_SESSIONS = 32;

    private final Sessions sessions;
    private final Consumer<List<Event>> acknowledger;
    private final ImportReport report = new ImportReport();
    private final Set<String> recentSessions = new LinkedHashSet<>();

    /** The acknowledger is given the durable events of each batch, duplicates included, once they are on the disk */
    public Import(Sessions sessions, Consumer<List<Event>> acknowledger) {
        this.sessions = sessions;
        this.acknowledger = acknowledger;
    }

    public ImportReport run(InputStream in, Cancellation cancellation) {
        try (var validation = new Validation(in, sessions.services().ingestor())) {
            boolean more = true;
            while (more) {
                cancellation.throwIfCancelled();
                try (Validation.Batch batch = validation.take()) {
                    handle(batch);
                    more = !batch.isLast();
                }
            }
            return report;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AirException(ErrorKinds.CANCELLED, "cancelled", e);
        } catch (AirException e) {
            long stored = report.count(Receipt.Fate.STORED);
            String sofar = stored == 0
                    ? ""
                    : ". " + stored + " events were stored before that; ingesting the same input again is safe";
            throw new AirException(e.error().kind(), e.getMessage() + sofar, e);
        }
    }

    private void handle(Validation.Batch batch) {
        batch.invalid.forEach(invalid -> report.reject(invalid.line(), invalid.rejection()));
        batch.validBySession.forEach(this::write);
    }

    private void write(String sessionId, List<Valid> lines) {
        int first = 0;
        while (first < lines.size() && !recentSessions.contains(sessionId) && !sessions.exists(sessionId)) {
            if (!handleWithoutSession(lines.get(first))) {
                break;
            }
            first++;
        }
        List<Valid> rest = lines.subList(first, lines.size());
        if (!rest.isEmpty()) {
            account(
                    rest,
                    open(sessionId).appendEach(rest.stream().map(Valid::event).toList()));
        }
    }

    /** Says false if another process has just made the session, which leaves the line to be handled in it. */
    private boolean handleWithoutSession(Valid line) {
        Event event = line.event().event();
        if (!event.type().equals(CoreEvent.SESSION_CREATED.type())) {
            report.reject(line.line(), EventStore.unknownSession(event.sessionId()));
            return true;
        }
        Path folder = sessions.folder().resolve(event.sessionId());
        if (Files.isRegularFile(folder) || !sessions.createFrom(line.event())) {
            if (sessions.exists(event.sessionId())) {
                return false;
            }
            String message = "$.session_id: " + folder + " is in the way, and holds no session; move or remove it";
            report.reject(line.line(), new Rejection(Rejection.Code.UNKNOWN_SESSION, message));
            return true;
        }
        report.add(Receipt.Fate.STORED);
        open(event.sessionId()).log().read("*", 0, 1, stored -> acknowledger.accept(List.of(stored)));
        return true;
    }

    private void account(List<Valid> lines, List<Receipt> receipts) {
        var durable = new ArrayList<Event>(receipts.size());
        for (int i = 0; i < receipts.size(); i++) {
            Receipt receipt = receipts.get(i);
            if (receipt.rejection() != null) {
                report.reject(lines.get(i).line(), receipt.rejection());
                continue;
            }
            report.add(receipt.fate());
            if (receipt.fate() != Receipt.Fate.EPHEMERAL) {
                durable.add(receipt.event());
            }
        }
        acknowledger.accept(durable);
    }

    private Session open(String id) {
        recentSessions.remove(id);
        if (recentSessions.size() == MOST_OPEN_SESSIONS) {
            String oldest = recentSessions.iterator().next();
            recentSessions.remove(oldest);
            sessions.release(oldest);
        }
        recentSessions.add(id);
        return sessions.open(id);
    }
}
