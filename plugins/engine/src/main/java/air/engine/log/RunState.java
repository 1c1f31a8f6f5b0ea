package air.engine.log;

import air.engine.api.Check;
import air.engine.api.RunResult;
import air.engine.api.Usage;
import air.spi.errors.AirError;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that a run needs to go on, apart from its definition and its messages. It is saved with each batch of events that
 * changes it, so the log never tells of work that the state does not know. Its fields are the checkpoint's format.
 */
public final class RunState {

    public String requestId = "";
    public @Nullable String conversation;

    /** The model that was named for it, unless it has that of the configuration. */
    public @Nullable String chosenModel;

    public boolean resumable;

    /** How the latest segment ended; null while one is open. */
    public RunResult.@Nullable Status status;

    public String step = "";
    public int attempt;
    public int retries;
    public int modelRetries;
    public int stepsTaken;
    public Map<String, Integer> visits = new TreeMap<>();
    public ObjectNode outputs = JsonNodeFactory.instance.objectNode();
    public ObjectNode memory = JsonNodeFactory.instance.objectNode();
    public @Nullable AirError error;

    public History history = History.EMPTY;

    /** The run's first message, which outlasts a compaction word for word. */
    public @Nullable String requestMessage;

    /** Whether this run has given the model something that it has not answered. */
    public boolean awaitsReply;

    /** The step whose tools the model's open calls are held to. */
    public @Nullable String offeredBy;

    /** The call that is under way, if it is none of a model's or has needed a new id. */
    public @Nullable String callId;

    /** The approval that was announced last. */
    public @Nullable String approvalId;

    /** The artifact with the tree as it was before the run's first change. */
    public @Nullable String baseline;

    /** The files that file tools have written. Those that git ignores are in no snapshot. */
    public SortedSet<String> written = new TreeSet<>();

    /** The runs before this one in its conversation, back to the last that completed. */
    public List<String> unsettled = List.of();

    /** The most bytes of one result that the model's window has room for; 0 for no limit. */
    public long resultRoom;

    /** The model's latest call that failed, and how often in a row it has made that. */
    public int failedCall;

    public int repeats;

    public List<String> verificationRuns = new ArrayList<>();
    public List<Check> verification = List.of();
    public List<String> changedFiles = List.of();
    public String text = "";
    public @Nullable JsonNode output;
    public Usage usage = Usage.NONE;

    /** Whether it has not ended for good. */
    public boolean open() {
        return status == null || status == RunResult.Status.SUSPENDED;
    }

    public void addUsage(Usage more) {
        usage = usage.plus(more);
    }

    /** Goes to a step, with all of its attempts to come. */
    public void enter(String next) {
        step = next;
        attempt = 0;
        retries = 0;
        modelRetries = 0;
        stepsTaken++;
        visits.merge(next, 1, Integer::sum);
    }
}
