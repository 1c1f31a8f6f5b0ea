package air.agent.api;

import air.engine.api.RunObserver;
import air.engine.api.RunResult;
import air.spi.Request;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * The main agent's conversation in a session: the same one that {@code air run --continue} goes on with. Only Air
 * implements this.
 */
public interface Agent extends ExtensionPoint {
    /** The agent, for a request of a plugin that depends on it. It has that request's session and cancellation. */
    static Agent of(Request request) {
        return request.extensions().get(Agent.class, "agent");
    }

    /**
     * Has the agent work on a prompt, and puts its questions to the user. The run is suspended only if they leave one
     * unanswered.
     *
     * @throws air.spi.errors.AirException if it cannot begin, as when no model is set
     */
    RunResult prompt(Prompt prompt, RunObserver observer);

    /** Takes up the last prompt's run in the same way, if that waits for an approval or its process died. */
    Optional<RunResult> resume(RunObserver observer);

    /** The model that was last named for this conversation, which a prompt without one goes on with. */
    Optional<String> chosenModel();

    /** Compacts the conversation now; see {@link air.engine.api.Engine#compact}. */
    boolean compact(@Nullable String model);

    /** Throws what {@link #prompt} would if it could not begin. It runs nothing, and opens no session. */
    void check(Prompt prompt);

    /** Tells the conversation so far: the text of each prompt, and after it the stored events of its run. */
    void replay(Consumer<String> prompts, RunObserver observer);
}
