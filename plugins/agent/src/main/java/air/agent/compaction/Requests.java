package air.agent.compaction;

import static java.util.stream.Collectors.joining;

import air.spi.tables.Tables;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.TreeMap;

/** The user's own words, quoted from the log, so that a rule does not depend on a model's care to outlast a summary. */
record Requests(Tables tables, Ruler ruler) {

    private static final String HEADING = "What the user has asked so far, in their own words, the oldest first:";
    private static final String BULLET = "\n- ";
    private static final long SHORTEST_QUOTE = 20;

    /** Each run's first message is the user's. The later ones in that role are results, or the gate's. */
    private static final String OPENINGS = """
            WITH RECURSIVE line(id, parent, run, depth) AS (
                SELECT id, parent_message_id, metadata_json ->> 'request_id', 0 FROM messages WHERE id = ?
                UNION ALL
                SELECT m.id, m.parent_message_id, m.metadata_json ->> 'request_id', depth + 1
                FROM line JOIN messages m ON m.id = line.parent)
            SELECT content_json FROM (SELECT id, max(depth) AS age FROM line GROUP BY run) JOIN messages USING (id)
            ORDER BY age DESC""";

    record Opening(List<JsonNode> contentJson) {}

    /** If not all fit, the first has its place, as the one that sets the terms, and then the latest. */
    String upTo(String messageId, long budget) {
        List<String> requests = tables.select(Opening.class, OPENINGS, messageId).stream()
                .map(opening ->
                        opening.contentJson().stream().map(Transcript::textOf).collect(joining(" ")))
                .distinct()
                .toList();
        var quotes = new TreeMap<Integer, String>();
        long room = budget - ruler.measure(HEADING);
        for (int turn = 0; turn < requests.size() && room >= SHORTEST_QUOTE; turn++) {
            int index = turn == 0 ? 0 : requests.size() - turn;
            boolean last = turn == requests.size() - 1;
            String quote = ruler.ends(BULLET + requests.get(index), last ? room : Math.max(SHORTEST_QUOTE, room / 2));
            quotes.put(index, quote);
            room -= ruler.measure(quote);
        }
        return HEADING + String.join("", quotes.values());
    }
}
