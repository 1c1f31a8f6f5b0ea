package air.engine.chains;

import air.engine.api.Handler;
import air.spi.tools.Role;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a chain. Its texts are templates, and empty if they are not set.
 *
 * @param roles those of the included chains that it comes from
 * @param subject the template whose text the branches are held against, in place of the handler's own word
 * @param allowsFailedResult whether a failed check or a non-zero exit is a result like any other
 * @param offered patterns for the tools that a model may call
 */
public record Step(
        String id,
        Handler handler,
        List<Role> roles,
        int retries,
        @Nullable Duration timeout,
        int maxVisits,
        String print,
        String subject,
        List<Branch> branches,
        @Nullable String onFailure,
        @Nullable String model,
        String system,
        boolean context,
        String prompt,
        List<String> offered,
        String tool,
        JsonNode input,
        boolean allowsFailedResult,
        String message) {

    /** A way on. Without a word it fits every outcome. */
    public record Branch(@Nullable String when, String target) {
        boolean fits(String outcome) {
            return when == null || when.equals(outcome);
        }
    }

    static Step from(JsonNode json) {
        JsonNode transition = json.path("transition");
        String timeout = json.path("timeout").textValue();
        return new Step(
                json.path("id").asText(),
                Handler.named(json.path("handler").asText()).orElseThrow(),
                json.path("roles").valueStream().map(Chain::roleOf).toList(),
                json.path("retry_on_failure").asInt(),
                timeout == null ? null : duration(timeout),
                json.path("max_visits").asInt(Integer.MAX_VALUE),
                json.path("print").asText(),
                transition.path("by").asText(),
                transition
                        .path("branches")
                        .valueStream()
                        .map(branch -> new Branch(
                                branch.has("when") ? branch.path("when").asText() : null,
                                branch.path("goto").asText()))
                        .toList(),
                transition.path("on_failure").textValue(),
                json.path("model").textValue(),
                json.path("system").asText(),
                json.path("context").asBoolean(),
                json.path("prompt").asText(),
                json.path("tools").valueStream().map(JsonNode::asText).toList(),
                json.path("tool").asText(),
                json.has("input") ? json.path("input") : JsonNodeFactory.instance.objectNode(),
                json.path("allow_failed_result").asBoolean(),
                json.path("message").asText());
    }

    public boolean asksModel() {
        return handler == Handler.CHAT_COMPLETION || handler == Handler.ROUTE;
    }

    /** Whether its branches go by this field of its own output. */
    public boolean branchesOn(String field) {
        return !branches.isEmpty() && Templates.mentions(subject, id, field);
    }

    private static Duration duration(String text) {
        return text.endsWith("ms")
                ? Duration.ofMillis(Long.parseLong(text.replace("ms", "")))
                : Duration.parse("PT" + text);
    }
}
