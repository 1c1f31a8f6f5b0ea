package air.engine.api;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What a step does. */
public enum Handler {
    /** Has a model take its turn in the conversation. */
    CHAT_COMPLETION,
    /** Has a model choose one of the step's branches. */
    ROUTE,
    /** Runs the calls of the model's last turn. */
    EXECUTE_TOOL_CALLS,
    /** Calls one tool. */
    TOOLS,
    /** Does nothing. */
    NOOP,
    /** Fails with a message. */
    RAISE_ERROR;

    /** The handler that chains and events spell so. */
    public static Optional<Handler> named(String word) {
        return Stream.of(values())
                .filter(handler -> handler.word().equals(word))
                .findFirst();
    }

    /** As chains and events spell it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether its chunks are meant for the user. */
    public boolean isProse() {
        return this == CHAT_COMPLETION;
    }

    /** Whether its text and calls show it well enough, so that it needs no card of its own. */
    public boolean isToolBearing() {
        return this != NOOP && this != RAISE_ERROR;
    }
}
