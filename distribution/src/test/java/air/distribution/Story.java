package air.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import air.host.Host;
import air.host.events.EventLog;
import air.host.events.TableCatalog;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.store.TableDefinition;
import air.host.transfer.Import;
import air.host.transfer.ImportReport;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One session that uses every type of core and of the doctor, workspace and memory plugins, in a valid order. */
final class Story {
    static final String SESSION = "story";
    static final Path FILE = Path.of("src/test/resources/story.ndjson").toAbsolutePath();

    private Story() {}

    static List<ObjectNode> events() {
        return Disk.read(FILE)
                .orElseThrow()
                .lines()
                .map(line -> (ObjectNode) Air.parse(line))
                .toList();
    }

    static ImportReport ingest(Host host, List<? extends JsonNode> events) {
        byte[] lines = events.stream().map(Json::write).collect(joining("\n")).getBytes(UTF_8);
        return new Import(host.sessions(), stored -> {}).run(new ByteArrayInputStream(lines), () -> false);
    }

    /** The rows of every projected table, without the columns that only ephemeral events fill. */
    static Map<String, List<ObjectNode>> tables(Host host) {
        EventLog log = host.sessions().open(SESSION).log();
        var tables = new TreeMap<String, List<ObjectNode>>();
        for (TableCatalog.Entry entry : log.inspect(TableCatalog::entries)) {
            TableDefinition table = entry.table();
            tables.put(
                    table.name(),
                    log.select("SELECT " + table.replayedColumns() + " FROM " + table.name() + " ORDER BY id"));
        }
        tables.values().removeIf(List::isEmpty);
        return tables;
    }
}
