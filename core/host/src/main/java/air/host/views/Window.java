package air.host.views;

import static java.util.Objects.requireNonNull;

import air.host.events.EventLog;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/** The rows of one table that a front end cares about: every open one and the latest others, each with its live text. */
final class Window {

    private static final int MOST_CLOSED = 50;

    private final EventLog log;
    private final String select;

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Set<String> stale = new LinkedHashSet<>();
    private final Map<String, StringBuilder> liveText = new HashMap<>();

    private record Entry(JsonNode row, boolean open) {}

    /** @param open an SQL condition for the rows that are still under way */
    Window(EventLog log, String table, String columns, String open) {
        this.log = log;

        this.select = "SELECT id, " + columns + ", (" + open + ") AS is_open FROM " + table;
        String latest = "rowid IN (SELECT rowid FROM " + table + " ORDER BY rowid DESC LIMIT " + MOST_CLOSED + ")";
        log.select(select + " WHERE (" + open + ") OR " + latest + " ORDER BY rowid")
                .forEach(this::put);
    }

    /** A durable event has touched the row. It is read when it is next shown, however many more touch it. */
    void touch(String id) {
        stale.add(id);
        if (stale.size() > MOST_CLOSED) {
            refresh();
        }
    }

    /** The live text of a row, to change. A row that is not shown gets one that nobody keeps. */
    StringBuilder textOf(String id) {
        return entries.containsKey(id) || stale.contains(id)
                ? liveText.computeIfAbsent(id, key -> new StringBuilder())
                : new StringBuilder();
    }

    <T> List<T> show(BiFunction<JsonNode, String, T> view) {
        refresh();
        return entries.entrySet().stream()
                .map(entry -> view.apply(entry.getValue().row(), Objects.toString(liveText.get(entry.getKey()), "")))
                .toList();
    }

    private void refresh() {
        for (String id : stale) {
            log.select(select + " WHERE id = ?", id).stream()
                    .findFirst()
                    .ifPresentOrElse(this::put, () -> entries.remove(id));
        }
        stale.clear();
        List<String> closed = entries.keySet().stream()
                .filter(id -> !requireNonNull(entries.get(id)).open())
                .toList();
        closed.subList(0, Math.max(0, closed.size() - MOST_CLOSED)).forEach(entries::remove);
        liveText.keySet().retainAll(entries.keySet());
    }

    private void put(JsonNode row) {
        entries.put(row.path("id").asText(), new Entry(row, row.path("is_open").asBoolean()));
    }
}
