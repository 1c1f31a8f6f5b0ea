package air.engine.log;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run was started with, as {@code chain.run.created} holds it. A resumed run uses this, whatever has become of the
 * files and settings.
 *
 * @param hosts where each of its models was served
 * @param profile the permission profile that the user chose for it
 * @param attachments content blocks for its first message
 */
public record RunDefinition(
        String requestId,
        JsonNode chain,
        JsonNode input,
        @Nullable String model,
        Map<String, String> hosts,
        @Nullable String profile,
        List<JsonNode> attachments) {}
