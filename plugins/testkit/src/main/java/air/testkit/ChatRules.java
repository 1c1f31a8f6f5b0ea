package air.testkit;

import static air.testkit.Refusal.unless;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What Chat Completions demands of a request. */
final class ChatRules {
    private static final Pattern TOOL_NAME = Pattern.compile("[a-zA-Z0-9_-]{1,64}");
    private static final Set<String> ROLES = Set.of("system", "developer", "user", "assistant", "tool");
    private static final int LONGEST_CALL_ID = 40;

    private ChatRules() {}

    static void check(ModelRequest request) {
        JsonNode body = request.body();
        unless(request.streamed() || !body.has("stream_options"), "stream_options is only allowed with stream");
        unless(
                !body.has("max_tokens") || !body.has("max_completion_tokens"),
                "max_tokens and max_completion_tokens cannot both be set");
        unless(!body.has("tools") || !body.path("tools").isEmpty(), "tools: empty array");
        request.toolNames().forEach(name -> checkName("tools", name));
        var open = new HashSet<String>();
        for (int i = 0; i < body.path("messages").size(); i++) {
            checkMessage("messages[" + i + "]", body.path("messages").path(i), open);
        }
        requireAnswered(open);
    }

    private static void checkMessage(String place, JsonNode message, Set<String> open) {
        String role = message.path("role").asText();
        JsonNode content = message.path("content");
        unless(ROLES.contains(role), place + ": unexpected role " + role);
        unless(
                content.isTextual() || !content.isEmpty() || message.has("tool_calls"),
                place + ".content: expected a string or a list of parts");
        for (JsonNode part : content) {
            String type = part.path("type").asText();
            unless(
                    type.equals("text") || (type.equals("image_url") && role.equals("user")),
                    place + ": a message of role " + role + " takes no part of type " + type);
        }
        if (role.equals("tool")) {
            String id = message.path("tool_call_id").asText();
            unless(
                    open.remove(id),
                    place + ": a tool message must answer one of the preceding tool_calls, once: " + id);
            return;
        }
        requireAnswered(open);
        unless(!message.has("tool_calls") || !message.path("tool_calls").isEmpty(), place + ".tool_calls: empty array");
        for (JsonNode call : message.path("tool_calls")) {
            String id = call.path("id").asText();
            unless(
                    !id.isEmpty() && id.length() <= LONGEST_CALL_ID,
                    place + ": a call's id has 1 to 40 characters: " + id);
            unless(open.add(id), place + ": duplicate id in tool_calls: " + id);
            checkName(place, call.at("/function/name").asText());
            unless(call.at("/function/arguments").isTextual(), place + ": a call's arguments must be a string");
        }
    }

    private static void checkName(String place, String name) {
        unless(TOOL_NAME.matcher(name).matches(), place + ": the name " + name + " does not match " + TOOL_NAME);
    }

    private static void requireAnswered(Set<String> open) {
        unless(open.isEmpty(), "messages: these tool_call_ids did not have response messages: " + open);
    }
}
