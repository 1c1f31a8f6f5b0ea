package air.host.manifests;

import air.host.json.Json;
import air.host.store.TableDefinition;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A plugin's table, and the event types that update it. */
public record TableDeclaration(TableDefinition definition, List<String> projectedFrom) {

    static TableDeclaration from(JsonNode json) {
        return new TableDeclaration(TableDefinition.from(json), Json.texts(json.path("projected_from")));
    }
}
