package air.engine.runs;

import static java.util.Objects.requireNonNull;

import air.engine.api.Handler;
import air.engine.api.RunObserver;
import air.engine.api.RunResult;
import air.engine.api.RunSpec;
import air.engine.chains.Chain;
import air.engine.chains.Library;
import air.engine.log.Recorder;
import air.engine.log.RunDefinition;
import air.engine.log.RunLog;
import air.engine.log.RunState;
import air.spi.Fork;
import air.spi.Request;
import air.spi.approvals.Approval;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.EventSource;
import air.spi.tools.Cancellation;
import air.spi.tools.Lock;
import air.spi.tools.Mandate;
import air.spi.tools.Role;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts and resumes the runs of a request's session. Whoever holds a run's lock is the one to work on it. */
public record Runs(Request request) {

    private static final Duration QUIET_WAIT = Duration.ofMillis(500);

    public RunResult start(RunSpec spec, RunObserver observer) {
        Chain chain = new Library(request).load(spec);
        String model = modelOf(spec);
        Map<String, String> hosts = new Models(request, model).hostsOf(chain);

        var state = new RunState();
        state.requestId = request.newId("req");
        state.resumable = spec.isResumable();
        state.conversation = spec.conversation().orElse(null);
        state.chosenModel = spec.model().orElse(null);
        // A conversation has one open run at most: new words from the user end the one before.
        spec.conversation()
                .flatMap(log()::lastOf)
                .map(last -> ended(last, "a later run took over its conversation"))
                .ifPresent(last -> {
                    state.history = last.history;
                    if (last.status != RunResult.Status.COMPLETED) {
                        state.unsettled = Stream.concat(last.unsettled.stream(), Stream.of(last.requestId))
                                .toList();
                    }
                });
        state.enter(chain.steps().get(0).id());
        var definition = new RunDefinition(
                state.requestId,
                chain.document(),
                spec.input(),
                model,
                hosts,
                request.chosenProfile().orElse(null),
                spec.attachments(),
                request.taskId().orElse(null),
                workspace(),
                spec.resumeCommand().orElse(null),
                spec.maxTurns().orElse(null),
                spec.userLines().map(request.json()::write).orElse(null));
        try (Lock lock = lock(state.requestId)) {
            return work(request.fork(), definition, state, observer, run -> {
                run.recorder.add(RunLog.CREATED, definition);
                new Segment(run).execute();
            });
        }
    }

    public RunResult resume(String requestId, RunObserver observer) {
        RunLog.Created created = created(requestId);
        requireSamePlace(created.payloadJson());
        try (Lock lock = lock(requestId)) {
            RunState state = log().state(requestId).orElseThrow();
            if (!state.open() || stillWaits(state)) {
                return new Result(state);
            }
            if (!state.resumable) {
                throw new AirException(
                        ErrorKinds.USAGE, "the run " + requestId + " was a part of other work, and cannot be resumed");
            }
            EventSource source = created.sourceJson();
            boolean ofHost = source.kind() == EventSource.Kind.SYSTEM || source.kind() == EventSource.Kind.TOOL;
            return work(
                    ofHost ? request.fork() : request.fork().as(source),
                    created.payloadJson(),
                    state,
                    observer,
                    run -> {
                        requireSameHosts(run);
                        var segment = new Segment(run);
                        if (state.status == null) {
                            segment.closeBrackets(
                                    AirError.of(ErrorKinds.INTERRUPTED, "interrupted: the process that ran it died"));
                        }
                        state.attempt++;
                        segment.execute();
                    });
        }
    }

    /** The summary joins the state of the last run, which is what the next one begins from. */
    public boolean compact(String conversation, @Nullable String model) {
        Optional<RunState> last =
                log().lastOf(conversation).map(state -> ended(state, "its conversation was compacted"));
        if (last.isEmpty()) {
            return false;
        }
        RunState state = last.get();
        try (Lock lock = lock(state.requestId)) {
            var run = new Run(request, created(state.requestId).payloadJson(), state, RunObserver.NONE);
            var models =
                    new Models(request, model != null ? model : defaultModel().orElse(null));
            return run.chain.steps().stream()
                    .filter(step -> step.handler() == Handler.CHAT_COMPLETION)
                    .findFirst()
                    .map(step -> new ModelSteps(run, step, request.cancellation()).compactAll(models.of(step)))
                    .orElse(false);
        }
    }

    public Optional<String> defaultModel() {
        return Optional.ofNullable(request.config(Settings.class).model());
    }

    public Optional<String> chosenModelOf(String conversation) {
        return log().lastOf(conversation).map(state -> state.chosenModel);
    }

    public void check(RunSpec spec) {
        new Models(request, modelOf(spec)).hostsOf(new Library(request).load(spec));
    }

    public boolean isOpen(String requestId) {
        return log().state(requestId).filter(RunState::open).isPresent();
    }

    public Optional<String> openRunOf(String conversation) {
        return log().lastOf(conversation).filter(RunState::open).map(state -> state.requestId);
    }

    public void cancel(String requestId, String reason) {
        log().state(requestId).ifPresent(state -> ended(state, reason));
    }

    private @Nullable String modelOf(RunSpec spec) {
        return spec.model().orElseGet(() -> request.config(Settings.class).model());
    }

    private @Nullable String workspace() {
        Path root = request.workingRoot();
        return root.equals(request.projectRoot())
                ? null
                : request.projectRoot().relativize(root).toString();
    }

    /** Only whoever began a worker's run can put it under its task's scope again. */
    private void requireSamePlace(RunDefinition run) {
        if (!Objects.equals(run.taskId(), request.taskId().orElse(null))
                || !Objects.equals(run.workspace(), workspace())) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "the run %s is a worker's, with a scope and a working root of its own; go on with `air %s %1$s`"
                            .formatted(run.requestId(), run.resumption().command()));
        }
    }

    /** Another shell may lack a key, or lead elsewhere. That is a reason not to begin, rather than the end of the run. */
    private static void requireSameHosts(Run run) {
        run.models.hostsOf(run.chain).forEach((model, host) -> {
            String earlier = run.definition.hosts().getOrDefault(model, host);
            if (!earlier.equals(host)) {
                throw new AirException(
                        ErrorKinds.CONFIGURATION,
                        "the run began with %s at %s, but here that is at %s. Set its address as it was, and run `air resume %s`"
                                .formatted(model, earlier, host, run.state.requestId));
            }
        });
    }

    private RunState ended(RunState last, String reason) {
        if (!last.open()) {
            return last;
        }
        try (Lock lock = lock(last.requestId)) {
            return abandon(last.requestId, AirError.of(ErrorKinds.CANCELLED, reason), RunObserver.NONE);
        }
    }

    private RunState abandon(String requestId, AirError why, RunObserver observer) {
        RunState state = log().state(requestId).orElseThrow(() -> new AirException(why, null));
        if (state.open()) {
            new Segment(new Run(request, created(requestId).payloadJson(), state, observer)).abandon(why);
        }
        return state;
    }

    private RunResult work(
            Fork fork, RunDefinition definition, RunState state, RunObserver observer, Consumer<Run> work) {
        Role role = Chain.from(definition.chain()).role();
        Fork mandated = role == null ? fork : fork.under(Mandate.of(role));
        String profile = definition.profile();
        try (Fork.Opened own = (profile == null ? mandated : mandated.withProfile(profile)).open()) {
            work.accept(new Run(own, definition, state, observer));
            return new Result(state);
        } catch (Recorder.Unsaved e) {
            // A full disk may pass, and then the run can be resumed. What the log will not take, it never will.
            if (!e.error().kind().equals(ErrorKinds.VALIDATION)) {
                throw e;
            }
            return new Result(abandon(state.requestId, e.error(), observer));
        }
    }

    /** A run that waits for other work has no call of its own, and any verdict may let that work go on. */
    private boolean stillWaits(RunState state) {
        return state.status == RunResult.Status.SUSPENDED
                && state.callId != null
                && request.approvals()
                        .find(requireNonNull(state.approvalId))
                        .filter(held -> held.status() == Approval.Status.WAITING)
                        .isPresent();
    }

    private Lock lock(String requestId) {
        long start = System.nanoTime();
        var told = new AtomicBoolean();
        Cancellation telling = () -> {
            if (System.nanoTime() - start > QUIET_WAIT.toNanos() && told.compareAndSet(false, true)) {
                request.warn("waiting for the process that is working on the run " + requestId);
            }
            return request.cancellation().isCancelled();
        };
        try (Fork.Opened waiting = request.fork().cancelledBy(telling).open()) {
            return waiting.lock(requestId);
        }
    }

    private RunLog.Created created(String requestId) {
        return log().created(requestId)
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE, "there is no run " + requestId + " in the session " + request.sessionId()));
    }

    private RunLog log() {
        return new RunLog(request.tables(), request.json());
    }
}
