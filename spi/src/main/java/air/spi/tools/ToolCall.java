package air.spi.tools;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call of a tool, with more to say than a name and an input. Each setter changes this object and returns it. */
public final class ToolCall {

    private final String tool;
    private final JsonNode input;
    private @Nullable String id;
    private @Nullable String originMessageId;
    private @Nullable Resumption resumption;
    private boolean verifying;
    private boolean typedByUser;

    /**
     * How the work goes on after a verdict.
     *
     * @param command a declared command, which {@code air approve} and {@code air deny} run with the input {@code request}
     * @param requestId the value for that input
     */
    public record Resumption(String command, String requestId) {}

    private ToolCall(String tool, JsonNode input) {
        this.tool = tool;
        this.input = input;
    }

    /** A call like any other. */
    public static ToolCall of(String tool, JsonNode input) {
        return new ToolCall(tool, input);
    }

    /**
     * Makes the call happen at most once. The id, from {@link air.spi.Request#newId}, is that of its run and of its
     * approval. Calling again with it gives the recorded outcome, which after a crash may be an error of the kind {@code
     * interrupted}. Only one process at a time may use an id.
     */
    public ToolCall withId(String id) {
        this.id = id;
        return this;
    }

    /** Names the message that asked for it. */
    public ToolCall from(String messageId) {
        originMessageId = messageId;
        return this;
    }

    /**
     * Lets a call with an id wait for its approval: it is held, and its status is {@code SUSPENDED} until the verdict. If a
     * file has changed by then, its error is of the kind {@code stale_approval}, and it needs a new id.
     */
    public ToolCall resumedBy(Resumption resumption) {
        this.resumption = resumption;
        return this;
    }

    /** Runs a verifier as {@code air check} does. */
    public ToolCall asVerifier() {
        verifying = true;
        return this;
    }

    /** Says that the user wrote this very call, so that they are not asked about it. A denial still holds. */
    public ToolCall typedByUser() {
        typedByUser = true;
        return this;
    }

    /** The tool's name. */
    public String tool() {
        return tool;
    }

    /** The input. */
    public JsonNode input() {
        return input;
    }

    /** See {@link #withId}. */
    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    /** See {@link #from}. */
    public Optional<String> originMessageId() {
        return Optional.ofNullable(originMessageId);
    }

    /** See {@link #resumedBy}. */
    public Optional<Resumption> resumption() {
        return Optional.ofNullable(resumption);
    }

    /** See {@link #asVerifier}. */
    public boolean isVerifying() {
        return verifying;
    }

    /** See {@link #typedByUser}. */
    public boolean isTypedByUser() {
        return typedByUser;
    }
}
