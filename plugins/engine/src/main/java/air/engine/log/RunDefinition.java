package air.engine.log;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run was started with, as {@code chain.run.created} holds it. A resumed run uses this, whatever has become of the
 * files and settings.
 *
 * @param profile the permission profile that the user chose for it
 * @param attachments content blocks for its first message
 */
public record RunDefinition(
        String requestId,
        JsonNode chain,
        JsonNode input,
        @Nullable String model,
        @Nullable String profile,
        List<JsonNode> attachments) {}
