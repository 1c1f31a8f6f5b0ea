package air.engine.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import air.engine.log.Recorder;
import air.engine.log.Texts;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.UUID;

/** Anthropic content blocks. */
public final class Blocks {

    /** What a model is charged for an image of the largest usual size. */
    private static final int IMAGE_TOKENS = 1600;

    /** Between prose and code. A character beyond ASCII counts as a whole token. */
    private static final double ASCII_PER_TOKEN = 3.5;

    private static final int LAST_ASCII = 127;
    private static final int LONGEST_NAME = 64;

    private Blocks() {}

    public static ObjectNode text(String text) {
        return Recorder.object().put("type", "text").put("text", text);
    }

    /** A name that providers take: the same with {@code _} for other characters, or if that cannot be, a marked one. */
    public static String toolName(String name) {
        String plain = plain(name);
        return plain.isEmpty() || plain.length() > LONGEST_NAME ? markedToolName(name) : plain;
    }

    /** A name that providers take, and that no other tool has. */
    public static String markedToolName(String name) {
        String mark =
                "-" + UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, 8);
        return Texts.start(plain(name), LONGEST_NAME - mark.length()) + mark;
    }

    public static boolean is(JsonNode block, String type) {
        return block.path("type").asText().equals(type);
    }

    /** The joined texts of the blocks of a type, which for {@code text} and {@code thinking} is also their key. */
    public static String textOf(List<JsonNode> blocks, String type) {
        return blocks.stream()
                .filter(block -> is(block, type))
                .map(block -> block.path(type).asText())
                .collect(joining());
    }

    /** An estimate, which errs on the high side. */
    public static long tokensOf(String text) {
        long wide = text.chars().filter(next -> next > LAST_ASCII).count();
        return wide + (long) Math.ceil((double) (text.length() - wide) / ASCII_PER_TOKEN);
    }

    public static long bytesFor(long tokens) {
        return (long) (ASCII_PER_TOKEN * (double) tokens);
    }

    public static long tokensOf(JsonNode value) {
        if (value.isValueNode()) {
            return 1 + tokensOf(value.asText());
        }
        return is(value, "image")
                ? IMAGE_TOKENS
                : value.valueStream().mapToLong(Blocks::tokensOf).sum() + value.size();
    }

    private static String plain(String name) {
        return name.replaceAll("[^A-Za-z0-9_-]", "_");
    }
}
