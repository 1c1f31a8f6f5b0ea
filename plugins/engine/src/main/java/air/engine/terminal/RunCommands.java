package air.engine.terminal;

import static java.util.Objects.requireNonNull;

import air.engine.api.RunSpec;
import air.engine.log.RunLog;
import air.engine.log.Texts;
import air.engine.runs.Runs;
import air.spi.CommandRequest;
import air.spi.Fork;
import air.spi.JsonBinding;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tables.Tables;
import air.spi.terminal.Terminal;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The commands about runs. */
public final class RunCommands {

    private RunCommands() {}

    public record Start(
            String chain, JsonNode input, @Nullable String model, boolean events) {}

    public record Named(@Nullable String request, boolean all, boolean events) {}

    public static boolean run(CommandRequest<Start> command) {
        Start start = command.input();
        RunSpec spec = RunSpec.of(start.chain(), start.input()).withModel(start.model());
        return new Presenter(command, command.terminal(), start.events())
                .show(observer -> new Runs(command).start(spec, observer));
    }

    public static boolean resume(CommandRequest<Named> command) {
        String named = command.input().request();
        RunLog.Created run = search(
                        command, log -> (named == null ? log.newestOpen() : Optional.of(named)).flatMap(log::created))
                .orElseThrow(() -> named == null
                        ? new AirException(ErrorKinds.USAGE, "no run or approved call waits to be resumed")
                        : unknown(named));
        try (Fork.Opened there = command.fork().inSession(run.sessionId()).open()) {
            return new Presenter(there, command.terminal(), command.input().events())
                    .show(observer -> new Runs(there).resume(run.payloadJson().requestId(), observer));
        }
    }

    public static boolean journal(CommandRequest<Named> command) {
        String id = requireNonNull(command.input().request());
        List<JsonNode> events = search(
                        command,
                        log -> Optional.of(log.journal(id, command.input().all()))
                                .filter(found -> !found.isEmpty()))
                .orElseThrow(() -> unknown(id));
        Terminal terminal = command.terminal();
        if (terminal.usesJson()) {
            events.forEach(terminal::record);
        } else {
            terminal.result(
                    events,
                    events.stream().map(event -> line(event, command.json())).toList());
        }
        return true;
    }

    private static <T> Optional<T> search(CommandRequest<Named> command, Function<RunLog, Optional<T>> look) {
        Function<Tables, Optional<T>> inTables = tables -> look.apply(new RunLog(tables, command.json()));
        return command.chosenSession().isPresent()
                ? inTables.apply(command.tables())
                : command.searchSessions(inTables);
    }

    private static String line(JsonNode event, JsonBinding json) {
        ObjectNode rest = event.<ObjectNode>deepCopy()
                .without(List.of(
                        "kind", "timestamp", "request_id", "chain_id", "task_id", "task_handler", "scope", "retry"));
        String step = event.path("task_id").asText()
                + (event.path("retry").asInt() > 0 ? "#" + event.path("retry").asText() : "");
        return "%.19s  %-18s %-12s %s"
                .formatted(
                        event.path("timestamp").asText(),
                        event.path("kind").asText(),
                        step,
                        rest.isEmpty() ? "" : Texts.start(json.text(rest), 160))
                .stripTrailing();
    }

    private static AirException unknown(String requestId) {
        return new AirException(ErrorKinds.USAGE, "there is no run " + requestId + " in this project");
    }
}
