package air.testkit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One answer of a {@link ScriptedModel}, in whichever API it is asked for. A turn is immutable: each method gives a new
 * one.
 */
public final class Turn {
    private final List<Part> parts;
    private int chunks = 2;
    private boolean reportsUsage = true;
    private @Nullable Tokens usage;
    private Ending ending = Ending.FINISHED;
    private Mishap mishap = Mishap.NONE;
    private @Nullable Refusal refusal;
    private @Nullable Duration retryAfter;

    sealed interface Part {}

    record Text(String text) implements Part {}

    record Thinking(String text) implements Part {}

    record RedactedThinking() implements Part {}

    record Call(@Nullable String id, String tool, String input) implements Part {}

    record Tokens(long prompt, long completion, long cached) {}

    enum Ending {
        FINISHED,
        CUT_OFF,
        REFUSED
    }

    enum Mishap {
        NONE,
        OVERLOAD,
        DISCONNECT,
        STALL,
        SILENCE
    }

    private Turn(List<Part> parts) {
        this.parts = new ArrayList<>(parts);
    }

    /** A reply with no content. */
    public static Turn empty() {
        return new Turn(List.of());
    }

    /** A reply that begins with text. */
    public static Turn text(String text) {
        return empty().andText(text);
    }

    /** A reply that begins with a call. The tool is named as on the wire, and the input need not be well-formed. */
    public static Turn call(String tool, String inputJson) {
        return empty().andCall(tool, inputJson);
    }

    /** A reply that begins with thinking, which the Messages API signs. */
    public static Turn thinking(String text) {
        return empty().andThinking(text);
    }

    /** An HTTP error, in the API's shape. */
    public static Turn error(int status, String message) {
        return empty().with(turn -> turn.refusal = new Refusal(status, null, message));
    }

    /** No answer at all, not even headers, until the model is closed. */
    public static Turn silence() {
        return empty().with(turn -> turn.mishap = Mishap.SILENCE);
    }

    /** Adds text. */
    public Turn andText(String text) {
        return and(new Text(text));
    }

    /** Adds a call with a new id. */
    public Turn andCall(String tool, String inputJson) {
        return and(new Call(null, tool, inputJson));
    }

    /** Adds a call with the given id, which may be empty or a repeat. */
    public Turn andCall(String id, String tool, String inputJson) {
        return and(new Call(id, tool, inputJson));
    }

    /** Adds thinking. */
    public Turn andThinking(String text) {
        return and(new Thinking(text));
    }

    /** Adds a {@code redacted_thinking} block, which only the Messages API sends. */
    public Turn andRedactedThinking() {
        return and(new RedactedThinking());
    }

    /** Streams each text, thought and input in up to this many pieces, in place of two. */
    public Turn inChunks(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("a turn needs at least one chunk, not " + count);
        }
        return with(turn -> turn.chunks = count);
    }

    /** Reports these counts in place of one token for four characters. The prompt includes what was cached. */
    public Turn usage(long prompt, long completion, long cached) {
        return with(turn -> turn.usage = new Tokens(prompt, completion, cached));
    }

    /** Reports no counts, as some local servers do. */
    public Turn withoutUsage() {
        return with(turn -> turn.reportsUsage = false);
    }

    /** Ends as a reply does that has reached the limit on output. */
    public Turn cutOff() {
        return with(turn -> turn.ending = Ending.CUT_OFF);
    }

    /** Ends as a reply does that a filter has stopped. */
    public Turn refused() {
        return with(turn -> turn.ending = Ending.REFUSED);
    }

    /** Gives an {@link #error} a {@code Retry-After} header, in whole seconds. */
    public Turn retryAfter(Duration wait) {
        return with(turn -> turn.retryAfter = wait);
    }

    /** Streams up to the first chunk of the last part, and then an overload error. Unstreamed, it is an HTTP error. */
    public Turn overloadedMidway() {
        return with(turn -> turn.mishap = Mishap.OVERLOAD);
    }

    /** Streams up to the first chunk of the last part, and then drops the connection. */
    public Turn disconnectedMidway() {
        return with(turn -> turn.mishap = Mishap.DISCONNECT);
    }

    /** Streams up to the first chunk of the last part, and then nothing until the model is closed. */
    public Turn stalledMidway() {
        return with(turn -> turn.mishap = Mishap.STALL);
    }

    List<Part> parts() {
        return parts;
    }

    Ending ending() {
        return ending;
    }

    Mishap mishap() {
        return mishap;
    }

    @Nullable
    Refusal refusal() {
        return refusal;
    }

    @Nullable
    Duration retryAfter() {
        return retryAfter;
    }

    boolean hasCalls() {
        return parts.stream().anyMatch(Call.class::isInstance);
    }

    @Nullable
    Tokens usageFor(ModelRequest request) {
        if (!reportsUsage) {
            return null;
        }
        int characters =
                parts.stream().mapToInt(part -> contentOf(part).length()).sum();
        return usage != null ? usage : new Tokens(request.tokens(), ModelRequest.tokensOf(characters), 0);
    }

    /** The pieces in which a part is streamed; only the first, if the stream breaks in it. */
    List<String> piecesOf(int part) {
        int[] points = contentOf(parts.get(part)).codePoints().toArray();
        int size = (points.length + chunks - 1) / chunks;
        var pieces = new ArrayList<String>();
        for (int start = 0; start < points.length; start += size) {
            pieces.add(new String(points, start, Math.min(size, points.length - start)));
        }
        return breaksIn(part) ? pieces.stream().limit(1).toList() : pieces;
    }

    boolean breaksIn(int part) {
        return mishap != Mishap.NONE && part == parts.size() - 1;
    }

    static String contentOf(Part part) {
        if (part instanceof Text text) {
            return text.text();
        }
        if (part instanceof Thinking thinking) {
            return thinking.text();
        }
        return part instanceof Call call ? call.input() : "";
    }

    private Turn and(Part part) {
        return with(turn -> turn.parts.add(part));
    }

    private Turn with(Consumer<Turn> change) {
        var copy = new Turn(parts);
        copy.chunks = chunks;
        copy.reportsUsage = reportsUsage;
        copy.usage = usage;
        copy.ending = ending;
        copy.mishap = mishap;
        copy.refusal = refusal;
        copy.retryAfter = retryAfter;
        change.accept(copy);
        return copy;
    }
}
