package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.terminal.Line;
import air.cli.terminal.Listing;
import air.cli.terminal.Style;
import air.host.approvals.Approvals;
import air.host.approvals.Decider;
import air.host.approvals.HeldCall;
import air.host.approvals.OpenApprovals;
import air.host.approvals.Verdict;
import air.host.json.Json;
import air.host.permissions.Grant;
import air.host.sessions.Producer;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.Event;
import air.spi.tools.ToolCall;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code air approvals}, {@code approve}, {@code deny} and {@code resume}. */
public final class ApprovalCommands {
    private ApprovalCommands() {}

    @Command(
            description = "List the calls that wait for your answer, in all sessions.",
            footer = {"", "Example: air approvals --json"})
    public record Waiting(Context context) implements Callable<Exit> {
        @Override
        public Exit call() {
            ArrayNode json = Json.array();
            var lines = new ArrayList<Line>();
            for (HeldCall call : open(context).in(Approvals.State.WAITING)) {
                ObjectNode summary = call.summary();
                json.add(summary);
                lines.add(Line.of(Style.BOLD, call.id())
                        .then(
                                Style.FAINT,
                                "  " + summary.path("risk_level").asText() + " risk, since "
                                        + summary.path("created_at").asText()));
                lines.add(Line.of(call.reason()));
                lines.addAll(call.diff().map(Listing::diff).orElseGet(() -> Listing.input(call.args())));
                lines.add(Line.BLANK);
            }
            lines.add(Line.of(
                    json.isEmpty()
                            ? "Nothing waits for an answer."
                            : "Answer with `air approve ID` or `air deny ID`."));
            context.console().result(json, lines);
            return Exit.DONE;
        }
    }

    @Command(
            description = "Allow a waiting call, and go on with its run.",
            footer = {"", "Example: air approve ID --scope session"})
    public static final class Approve implements Callable<Exit> {
        private final Context context;

        @Parameters(paramLabel = "ID", description = "From `air approvals`.")
        private String id = "";

        @Option(
                names = "--scope",
                paramLabel = "SCOPE",
                description = "once, or also from now on for the session, project or global.")
        private String scope = "once";

        @Option(
                names = "--for",
                paramLabel = "TIME",
                description = "End that grant after a time, such as 30m, 8h or 7d.")
        private @Nullable String lifetime;

        @Option(names = "--no-resume", description = "Only record the answer; `air resume` runs the call.")
        private boolean noResume;

        @Mixin
        private final Showing showing = new Showing();

        public Approve(Context context) {
            this.context = context;
        }

        @Override
        public Exit call() {
            context.requireUser("approve");
            HeldCall call = answer(context, id, verdict());
            if (noResume) {
                context.console()
                        .result(outcome("suspended", call), List.of(Line.of("Approved. `air resume` runs it.")));
                return Exit.DONE;
            }
            return run(context, showing, call);
        }

        private Verdict verdict() {
            if (!scope.matches("once|session|project|global")) {
                throw new AirException(
                        ErrorKinds.USAGE, "--scope takes once, session, project or global, not " + scope);
            }
            var reach = Json.constant(Grant.Scope.class, scope);
            if (lifetime == null) {
                return new Verdict(reach, null);
            }
            return TimeSpan.parse(lifetime)
                    .filter(time -> !time.isZero() && reach.outlastsTheCall())
                    .map(time -> new Verdict(reach, time))
                    .orElseThrow(() -> new AirException(
                            ErrorKinds.USAGE,
                            "--for takes a time such as 30m, 8h or 7d, and needs a --scope beyond once"));
        }
    }

    @Command(
            description = "Turn down a waiting call. Its run goes on without it.",
            footer = {"", "Example: air deny ID"})
    public static final class Deny implements Callable<Exit> {
        private final Context context;

        @Parameters(paramLabel = "ID", description = "From `air approvals`.")
        private String id = "";

        @Mixin
        private final Showing showing = new Showing();

        public Deny(Context context) {
            this.context = context;
        }

        @Override
        public Exit call() {
            HeldCall call = answer(context, id, Verdict.DENY);
            if (call.resumption().isPresent()) {
                return run(context, showing, call);
            }
            context.console().result(outcome("cancelled", call), List.of(Line.of("Denied: " + call.reason() + ".")));
            return Exit.DONE;
        }
    }

    @Command(
            description = "Go on with a run that was interrupted, or a call that was approved but has not run.",
            footer = {"", "Example: air resume"})
    public static final class Resume implements Callable<Exit> {

        private static final String OF_RUNS = "chain resume";

        private final Context context;

        @Parameters(
                paramLabel = "REQUEST",
                arity = "0..1",
                description = "The run or the approval. By default the oldest approved call, else the newest open run.")
        private @Nullable String id;

        @Mixin
        private final Showing showing = new Showing();

        public Resume(Context context) {
            this.context = context;
        }

        @Override
        public Exit call() {
            OpenApprovals open = open(context);
            if (id != null && !id.startsWith("req_")) {
                return run(context, showing, open.require(id, Approvals.State.APPROVED));
            }
            Optional<HeldCall> approved =
                    id == null ? open.in(Approvals.State.APPROVED).stream().findFirst() : Optional.empty();
            return approved.isPresent()
                    ? run(context, showing, approved.get())
                    : DeclaredCommand.run(context, OF_RUNS, showing.inputFor(id));
        }
    }

    /** How the rest of a run is shown. */
    private static final class Showing {

        @Option(names = "--events", description = "Print the engine's events, one a line.")
        private boolean events;

        ObjectNode inputFor(@Nullable String request) {
            return Json.object()
                    .put("request", request)
                    .put("events", events ? true : null)
                    .removeNulls();
        }
    }

    private static HeldCall answer(Context context, String id, Verdict verdict) {
        OpenApprovals open = open(context);
        HeldCall call = open.require(id, Approvals.State.WAITING);
        if (!new Approvals(userOf(context, call), open.grants()).answer(call, verdict, Decider.USER)) {
            throw open.notOpen(id);
        }
        return call;
    }

    private static Exit run(Context context, Showing showing, HeldCall call) {
        Optional<ToolCall.Resumption> caller = call.resumption();
        if (caller.isPresent()) {
            context.chooseSession(call.event().sessionId());
            return DeclaredCommand.run(
                    context,
                    caller.get().command(),
                    showing.inputFor(caller.get().requestId()));
        }
        ToolResult result = context.work(
                userOf(context, call),
                work -> context.host().tools().resume(work.producer(), call, work.cancellation()));
        String status = switch (result.status()) {
            case OK -> "completed";
            case ERROR, DENIED -> "failed";
            case SUSPENDED, CANCELLED -> Json.word(result.status());
        };
        return ToolCommands.report(context, call.tool(), result, outcome(status, call));
    }

    private static ObjectNode outcome(String status, HeldCall call) {
        ObjectNode outcome = Json.object()
                .put("status", status)
                .put("session_id", call.event().sessionId())
                .put("approval_id", call.id());
        call.resumption().ifPresent(caller -> outcome.put("request_id", caller.requestId()));
        return outcome;
    }

    private static Producer userOf(Context context, HeldCall call) {
        return context.userIn(context.sessions().open(call.event().sessionId()), Event.Origin.HOST);
    }

    private static OpenApprovals open(Context context) {
        return new OpenApprovals(
                context.sessions(), context.host().permissions().grants(), context.console()::warn);
    }
}
