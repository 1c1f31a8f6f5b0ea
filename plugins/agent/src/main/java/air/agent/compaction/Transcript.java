package air.agent.compaction;

import static java.util.stream.Collectors.joining;

import air.engine.api.Message;
import air.spi.JsonBinding;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Messages as plain text, in pieces of a bounded size. A call stands with its result in one piece, and both may be
 * shortened. What was said is kept whole, and thinking is dropped.
 */
record Transcript(Ruler ruler, JsonBinding json, long pieceTokens) {

    private static final long LONGEST_RESULT = 2000;
    private static final long LONGEST_INPUT = 500;

    List<String> piecesOf(List<Message> messages) {
        var pieces = new ArrayList<String>();
        var piece = new StringBuilder();
        long size = 0;
        for (String entry : entriesOf(messages)) {
            long tokens = ruler.measure(entry) + 1;
            if (size > 0 && size + tokens > pieceTokens) {
                pieces.add(piece.toString());
                piece.setLength(0);
                size = 0;
            }
            piece.append(entry).append("\n\n");
            size += tokens;
        }
        pieces.add(piece.toString());
        return pieces;
    }

    private List<String> entriesOf(List<Message> messages) {
        var entries = new ArrayList<String>();
        Map<String, String> calls = new HashMap<>();
        for (Message message : messages) {
            String speaker = message.speaker() == Message.Speaker.USER ? "[user] " : "[agent] ";
            for (JsonNode block : message.blocks()) {
                switch (block.path("type").asText()) {
                    case "text", "image" ->
                        ruler.split(textOf(block), pieceTokens).forEach(part -> entries.add(speaker + part));
                    case "tool_use" -> calls.put(block.path("id").asText(), call(block));
                    case "tool_result" ->
                        entries.add(calls.getOrDefault(block.path("tool_use_id").asText(), "") + result(block));
                    default -> {}
                }
            }
        }
        return entries;
    }

    private String call(JsonNode block) {
        return "[call] " + block.path("name").asText() + " "
                + ruler.ends(json.text(block.path("input")), Math.min(LONGEST_INPUT, pieceTokens / 4)) + "\n";
    }

    private String result(JsonNode block) {
        String text =
                block.path("content").valueStream().map(Transcript::textOf).collect(joining("\n"));
        return (block.path("is_error").asBoolean() ? "[error] " : "[result] ")
                + ruler.ends(text, Math.min(LONGEST_RESULT, pieceTokens / 2));
    }

    static String textOf(JsonNode block) {
        return block.path("text").asText("(an image)");
    }
}
