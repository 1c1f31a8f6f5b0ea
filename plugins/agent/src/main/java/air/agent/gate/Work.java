package air.agent.gate;

import air.engine.api.RunContext;
import air.engine.api.UnsettledRun;
import air.spi.JsonBinding;
import air.spi.verification.Outcome;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the gate answers for: a run, and the unsettled runs that it continues. Every list has the oldest first. */
record Work(RunContext run, Memory memory, List<UnsettledRun> earlier, JsonBinding json) {

    static Work of(RunContext run, JsonBinding json) {
        return new Work(run, new Memory(run.memory(), json), run.unsettledRuns(), json);
    }

    List<String> requestIds() {
        return all(before -> List.of(before.requestId()), List.of(run.requestId()));
    }

    List<String> changedFiles() {
        return all(UnsettledRun::changedFiles, run.changedFiles());
    }

    List<String> verificationRuns() {
        return all(UnsettledRun::verificationRuns, run.verificationRuns());
    }

    /** The tool runs of the gate's commands that have failed. */
    List<String> failedCommands() {
        return all(before -> new Memory(before.memory().deepCopy(), json).failedCommands(), memory.failedCommands());
    }

    boolean hasFailedTheGate() {
        return memory.rounds() > 0
                || earlier.stream()
                        .flatMap(before -> before.verification().stream())
                        .anyMatch(check -> check.status() == Outcome.FAILED);
    }

    /** The latest {@code verify} that was given, in the gate's input or to an earlier run. */
    JsonNode verify(JsonNode input) {
        return Stream.concat(earlier.stream().map(UnsettledRun::input), Stream.of(input))
                .map(given -> given.path("verify"))
                .filter(verify -> verify.isTextual() || !verify.isEmpty())
                .reduce((older, newer) -> newer)
                .orElse(input.path("verify"));
    }

    private List<String> all(Function<UnsettledRun, List<String>> ofEarlier, List<String> own) {
        return Stream.concat(earlier.stream().map(ofEarlier).flatMap(List::stream), own.stream())
                .distinct()
                .toList();
    }
}
