package air.testkit;

import static air.testkit.Refusal.unless;
import static air.testkit.ScriptedApi.ofType;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What the Messages API demands of a request. */
final class MessagesRules {
    private static final Pattern TOOL_NAME = Pattern.compile("[a-zA-Z0-9_-]{1,128}");
    private static final Pattern CALL_ID = Pattern.compile("[a-zA-Z0-9_-]+");
    private static final Set<String> IMAGE_TYPES = Set.of("image/jpeg", "image/png", "image/gif", "image/webp");
    private static final int MOST_BREAKPOINTS = 4;

    private final Set<String> callIds = new HashSet<>();
    private int breakpoints;

    private MessagesRules() {}

    static void check(ModelRequest request) {
        JsonNode body = request.body();
        unless(request.header("anthropic-version").isPresent(), "anthropic-version: header is required");
        unless(body.path("max_tokens").asLong() > 0, "max_tokens: a positive number is required");
        unless(
                body.at("/thinking/budget_tokens").asLong()
                        < body.path("max_tokens").asLong(),
                "max_tokens must be greater than thinking.budget_tokens");
        var rules = new MessagesRules();
        rules.checkTools(body.path("tools"));
        body.path("system").forEach(block -> rules.checkBlock("system", block));
        for (int i = 0; i < request.messages().size(); i++) {
            rules.checkMessage("messages." + i, body.path("messages").path(i));
        }
        checkPairs(request.messages());
        unless(
                rules.breakpoints <= MOST_BREAKPOINTS,
                "at most 4 blocks may have cache_control; found " + rules.breakpoints);
    }

    private void checkTools(JsonNode tools) {
        var names = new HashSet<String>();
        for (JsonNode tool : tools) {
            String name = tool.path("name").asText();
            unless(TOOL_NAME.matcher(name).matches(), "tools: the name " + name + " does not match " + TOOL_NAME);
            unless(names.add(name), "tools: names must be unique: " + name);
            unless(
                    tool.at("/input_schema/type").asText().equals("object"),
                    "tools: the input_schema of " + name + " must have the type object");
            unless(
                    List.of("oneOf", "allOf", "anyOf").stream().noneMatch(tool.path("input_schema")::has),
                    "tools: the input_schema of " + name + " has oneOf, allOf or anyOf at the top level");
            breakpoints += tool.has("cache_control") ? 1 : 0;
        }
    }

    private void checkMessage(String place, JsonNode message) {
        String role = message.path("role").asText();
        JsonNode content = message.path("content");
        unless(role.equals("user") || role.equals("assistant"), place + ": unexpected role " + role);
        unless(
                content.isTextual() ? !content.asText().isBlank() : !content.isEmpty(),
                place + ": content must be non-empty");
        int thoughts = ofType(content, "thinking").size()
                + ofType(content, "redacted_thinking").size();
        int results = ofType(content, "tool_result").size();
        for (int i = 0; i < content.size(); i++) {
            JsonNode block = content.path(i);
            String here = place + ".content." + i;
            switch (block.path("type").asText()) {
                case "thinking", "redacted_thinking" -> {
                    String signed =
                            ScriptedMessages.signature(block.path("thinking").asText(), i, thoughts);
                    unless(
                            signed.equals(block.path(block.has("data") ? "data" : "signature")
                                    .asText()),
                            here + ": thinking blocks cannot be modified, moved or dropped in part");
                    unless(!block.has("cache_control"), here + ": thinking blocks take no cache_control");
                }
                case "tool_result" -> {
                    unless(i < results, here + ": tool_result blocks must come first in their message");
                    checkBlock(here, block);
                }
                default -> checkBlock(here, block);
            }
        }
    }

    private void checkBlock(String place, JsonNode block) {
        breakpoints += block.has("cache_control") ? 1 : 0;
        String type = block.path("type").asText();
        switch (type) {
            case "text" ->
                unless(!block.path("text").asText().isBlank(), place + ": text content blocks must be non-empty");
            case "image" ->
                unless(
                        block.at("/source").has("url")
                                || IMAGE_TYPES.contains(
                                        block.at("/source/media_type").asText()),
                        place + ": an image is JPEG, PNG, GIF or WebP");
            case "tool_use" -> {
                String id = block.path("id").asText();
                unless(CALL_ID.matcher(id).matches(), place + ": the tool_use id does not match " + CALL_ID);
                unless(callIds.add(id), place + ": tool_use ids must be unique: " + id);
                unless(!block.path("name").asText().isEmpty(), place + ": a tool_use needs a name");
                unless(block.path("input").isObject(), place + ": the input of a tool_use must be an object");
            }
            case "tool_result" -> {
                JsonNode content = block.path("content");
                unless(
                        !block.path("is_error").asBoolean()
                                || !content.isEmpty()
                                || !content.asText().isEmpty(),
                        place + ": content cannot be empty if is_error is true");
                content.forEach(part -> checkBlock(place + ".content", part));
            }
            default -> unless(false, place + ": unknown type of block " + type);
        }
    }

    private static void checkPairs(List<ModelRequest.Message> messages) {
        var open = new ArrayList<String>();
        for (int i = 0; i < messages.size(); i++) {
            for (ModelRequest.Result result : messages.get(i).results()) {
                unless(
                        open.remove(result.callId()),
                        "messages." + i + ": unexpected or repeated tool_use_id in tool_result blocks: "
                                + result.callId());
            }
            requireAnswered(open);
            messages.get(i).calls().forEach(call -> open.add(call.id()));
        }
        requireAnswered(open);
    }

    private static void requireAnswered(List<String> open) {
        unless(
                open.isEmpty(),
                "messages: tool_use ids were found without tool_result blocks immediately after: " + open);
    }
}
