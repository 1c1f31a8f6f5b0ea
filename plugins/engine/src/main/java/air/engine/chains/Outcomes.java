package air.engine.chains;

import air.engine.api.Handler;
import java.util.List;

/** The words with which handlers end, and which branches are held against. */
public final class Outcomes {

    public static final String TOOL_CALL = "tool_call";
    public static final String ANSWERED = "answered";
    public static final String TOOLS_EXECUTED = "tools_executed";
    public static final String NO_CALLS = "no_calls_found";
    public static final String NOOP = "noop";

    private Outcomes() {}

    /** A route has none of its own: its branches are its words. */
    static List<String> of(Handler handler) {
        return switch (handler) {
            case CHAT_COMPLETION -> List.of(TOOL_CALL, ANSWERED);
            case EXECUTE_TOOL_CALLS -> List.of(TOOLS_EXECUTED, NO_CALLS);
            case TOOLS -> List.of(TOOLS_EXECUTED);
            case NOOP -> List.of(NOOP);
            case ROUTE, RAISE_ERROR -> List.of();
        };
    }
}
