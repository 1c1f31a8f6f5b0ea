package air.engine.api;

import air.spi.Request;
import air.spi.events.Subscription;
import air.spi.terminal.Terminal;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * Runs chains. Get it from a request, whose session, working root and cancellation its runs then have. Only Air
 * implements this.
 */
public interface Engine extends ExtensionPoint {

    /** The engine, for a request of a plugin that depends on it. */
    static Engine of(Request request) {
        return request.extensions().get(Engine.class, "engine");
    }

    /**
     * Starts a run, and returns when it has ended or waits for an approval.
     *
     * @throws air.spi.errors.AirException if it cannot begin, as when the chain has a mistake or no model is set. It has not opened the session then.
     */
    RunResult run(RunSpec spec, RunObserver observer);

    /** Takes up a run of this session that was suspended or whose process died. One that has ended gives its result. */
    RunResult resume(String requestId, RunObserver observer);

    /** As {@link #run}, but puts its questions to the user. It ends suspended only if they leave one unanswered. */
    RunResult attend(RunSpec spec, RunObserver observer);

    /** As {@link #attend(RunSpec, RunObserver)}, for the rest of a run of this session. */
    RunResult attend(String requestId, RunObserver observer);

    /**
     * Gives an observer the later events of one run of this session, whoever works on it, until the subscription is
     * closed or the request ends. They come on a thread of their own and with their texts cut as in the log, and chunks
     * come only from this process.
     */
    Subscription subscribe(String requestId, RunObserver observer);

    /** The last run of a conversation, unless it has ended for good; see {@link RunSpec#continuing}. */
    Optional<String> openRunOf(String conversation);

    /** Tells a conversation's runs again: the input of each, and then its stored events, with its replies as chunks. */
    void replay(String conversation, Consumer<JsonNode> inputs, RunObserver observer);

    /**
     * Does a run for a command: shows it, puts its questions to the user, and prints its result.
     *
     * @param events whether to print the engine's events, one a line, in place of text
     * @return what the command returns; for a suspended or cancelled run it throws what the command throws
     */
    boolean present(RunSpec spec, Terminal terminal, boolean events);

    /** As {@link #present(RunSpec, Terminal, boolean)}, for the rest of a run of this session. */
    boolean present(String requestId, Terminal terminal, boolean events);

    /**
     * Has a summary take the place of a conversation's messages, and ends its run if that is still open.
     *
     * @param model who writes the summary; null is that of the configuration
     * @return false if no reply has come since the last summary
     */
    boolean compact(String conversation, @Nullable String model);

    /** The model of the configuration, if one is set. */
    Optional<String> defaultModel();

    /** The model of a conversation's last run, if that was named by {@link RunSpec#withModel}. */
    Optional<String> chosenModelOf(String conversation);

    /** Throws what {@link #run} would if the run could not begin. It runs nothing. */
    void check(RunSpec spec);

    /** Throws if a chain, by its name or its file, is unknown, untrusted or has a mistake. */
    void checkChain(String chain);

    /** Whether a run of this session has not ended for good. */
    boolean isOpen(String requestId);

    /** Ends a run that is suspended or whose process died, and withdraws its approvals. One that has ended stays as it is. */
    void cancel(String requestId, String reason);
}
