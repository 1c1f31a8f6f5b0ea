package air.engine.api;

import air.spi.tools.Cancellation;
import java.util.List;

/** One request to a model. Only the engine implements this. */
public interface ModelCall {

    /** The model, which this provider has described. */
    ModelName model();

    /** The system prompt; may be empty. */
    String system();

    /**
     * The conversation. It begins and ends with the user, roles alternate, each tool call has its result at the start of
     * the next message, and the only thinking in it is this model's own. A message that was in the last request is the same object again.
     */
    List<Message> messages();

    /** The tools that the model may call, by name. */
    List<ToolSpec> tools();

    /** Says when to give up the request. */
    Cancellation cancellation();

    /** Takes a piece of the reply's text as it arrives. Call it on the thread that was given this call, and not at all for a reply that comes whole. */
    void text(String delta);

    /** As {@link #text}, for the model's thinking. */
    void thinking(String delta);
}
