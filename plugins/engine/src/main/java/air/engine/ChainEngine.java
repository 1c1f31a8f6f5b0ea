package air.engine;

import air.engine.api.Engine;
import air.engine.api.EngineEvent;
import air.engine.api.RunObserver;
import air.engine.api.RunResult;
import air.engine.api.RunSpec;
import air.engine.chains.Library;
import air.engine.log.Recollection;
import air.engine.runs.Attendance;
import air.engine.runs.Runs;
import air.engine.terminal.Presenter;
import air.spi.Request;
import air.spi.events.Subscription;
import air.spi.terminal.Terminal;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine, for one request of another plugin. */
record ChainEngine(Request request) implements Engine {

    @Override
    public RunResult run(RunSpec spec, RunObserver observer) {
        return new Runs(request).start(spec, observer);
    }

    @Override
    public RunResult resume(String requestId, RunObserver observer) {
        return new Runs(request).resume(requestId, observer);
    }

    @Override
    public RunResult attend(RunSpec spec, RunObserver observer) {
        return new Attendance(request, observer).through(attended -> run(spec, attended));
    }

    @Override
    public RunResult attend(String requestId, RunObserver observer) {
        return new Attendance(request, observer).through(attended -> resume(requestId, attended));
    }

    @Override
    public Subscription subscribe(String requestId, RunObserver observer) {
        return request.events().subscribe("engine.*", event -> {
            if (event.payload().path("request_id").asText().equals(requestId)) {
                Stream.of(EngineEvent.Kind.values())
                        .filter(kind -> event.type().equals("engine." + kind.word()) && observer.wants(kind))
                        .forEach(kind -> observer.accept(new EngineEvent(kind, event.payload())));
            }
        });
    }

    @Override
    public Optional<String> openRunOf(String conversation) {
        return new Runs(request).openRunOf(conversation);
    }

    @Override
    public void replay(String conversation, Consumer<JsonNode> inputs, RunObserver observer) {
        new Recollection(request, inputs, observer).tell(conversation);
    }

    @Override
    public boolean present(RunSpec spec, Terminal terminal, boolean events) {
        return new Presenter(request, terminal, events).show(observer -> run(spec, observer));
    }

    @Override
    public boolean present(String requestId, Terminal terminal, boolean events) {
        return new Presenter(request, terminal, events).show(observer -> resume(requestId, observer));
    }

    @Override
    public boolean compact(String conversation, @Nullable String model) {
        return new Runs(request).compact(conversation, model);
    }

    @Override
    public Optional<String> defaultModel() {
        return new Runs(request).defaultModel();
    }

    @Override
    public Optional<String> chosenModelOf(String conversation) {
        return new Runs(request).chosenModelOf(conversation);
    }

    @Override
    public void check(RunSpec spec) {
        new Runs(request).check(spec);
    }

    @Override
    public void checkChain(String chain) {
        new Library(request).load(chain);
    }

    @Override
    public boolean isOpen(String requestId) {
        return new Runs(request).isOpen(requestId);
    }

    @Override
    public void cancel(String requestId, String reason) {
        new Runs(request).cancel(requestId, reason);
    }
}
