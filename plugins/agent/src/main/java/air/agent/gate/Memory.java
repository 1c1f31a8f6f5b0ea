package air.agent.gate;

import air.spi.JsonBinding;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** What the gate keeps through a run. It is in every checkpoint, so it holds the ids of results rather than the results. */
record Memory(ObjectNode stored, JsonBinding json) {

    private static final int MOST_PATHS = 200;

    /** How many failures have gone back to the model. */
    int rounds() {
        return stored.path("rounds").asInt();
    }

    void beginRound() {
        stored.put("rounds", rounds() + 1).remove(List.of("tree", "results", "restarts", "suspects"));
    }

    /** Counts a result of this round that was for a changing tree, and gives their number. */
    int countRestart() {
        int restarts = stored.path("restarts").asInt() + 1;
        stored.put("restarts", restarts);
        return restarts;
    }

    /** The tree that the kept results hold for; empty if there are none. */
    String tree() {
        return stored.path("tree").asText();
    }

    Optional<Result> resultOf(String name) {
        return Optional.ofNullable(stored.path("results").get(name)).map(result -> json.read(result, Result.class));
    }

    /** The tree is as the verification left it. Its own outputs do not outdate the results before it. */
    void keep(Result result, String tree) {
        stored.put("tree", tree)
                .withObjectProperty("results")
                .set(result.check().name(), json.write(result));
    }

    void forgetResults() {
        stored.remove(List.of("tree", "results"));
    }

    /** The tool runs of the commands that have failed. */
    List<String> failedCommands() {
        return texts("failed_commands");
    }

    void addFailedCommand(String toolRunId) {
        stored.withArrayProperty("failed_commands").add(toolRunId);
    }

    /** The files that commands are known to write. */
    List<String> outputs() {
        return texts("outputs");
    }

    /** The other files that changed during the last command whose result did not count. */
    List<String> suspects() {
        return texts("suspects");
    }

    void setOutputs(Collection<String> paths) {
        setPaths("outputs", paths);
    }

    void setSuspects(Collection<String> paths) {
        setPaths("suspects", paths);
    }

    private void setPaths(String key, Collection<String> paths) {
        paths.stream().limit(MOST_PATHS).forEach(stored.putArray(key)::add);
    }

    private List<String> texts(String key) {
        return stored.path(key).valueStream().map(JsonNode::asText).toList();
    }
}
