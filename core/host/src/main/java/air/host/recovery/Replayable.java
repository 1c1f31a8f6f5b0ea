package air.host.recovery;

import air.host.events.Projector;
import air.host.events.RegisteredType;
import air.host.events.TableCatalog;
import air.host.sessions.Session;
import air.spi.errors.AirException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/**
 * The owners of a session's tables whose projections can run now.
 *
 * @param projectors all started, and core's first
 * @param unchecked a sentence for each table that has to be left as it is
 */
record Replayable(List<Projector> projectors, List<String> unchecked) {

    static Replayable of(Session session) {
        List<TableCatalog.Entry> stored = session.log().inspect(TableCatalog::entries);
        var projectors = new ArrayList<Projector>();
        var reasons = new HashMap<String, String>();
        for (Projector projector : session.services().ingestor().registry().projectors()) {
            if (projector.owner().equals(RegisteredType.CORE)
                    || stored.stream().anyMatch(entry -> entry.owner().equals(projector.owner()))) {
                try {
                    projector.start();
                    projectors.add(projector);
                } catch (AirException e) {
                    reasons.put(projector.owner(), e.getMessage());
                }
            }
        }
        List<String> unchecked = stored.stream()
                .filter(entry -> projectors.stream()
                        .noneMatch(projector -> projector.owner().equals(entry.owner())))
                .map(entry -> entry.table().name() + ": "
                        + reasons.getOrDefault(entry.owner(), "its plugin " + entry.owner() + " is not available"))
                .toList();
        return new Replayable(projectors, unchecked);
    }
}
