package air.agent;

import air.agent.api.Agent;
import air.agent.api.Prompt;
import air.agent.gate.GateSettings;
import air.engine.api.Engine;
import air.engine.api.RunObserver;
import air.engine.api.RunResult;
import air.engine.api.RunSpec;
import air.spi.Fork;
import air.spi.Request;
import air.spi.events.EventSource;
import air.spi.tools.Mandate;
import air.spi.tools.Role;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The main agent's runs: the chain {@code agent} in direct mode, or the scheduler's {@code delegator}. */
record MainAgent(Request request) implements Agent {
    private static final String CONVERSATION = "main";

    @Override
    public RunResult prompt(Prompt prompt, RunObserver observer) {
        RunSpec spec = keepingModel(specOf(prompt, inputOf(prompt)));
        try (Fork.Opened work = forkFor(prompt).open()) {
            return Engine.of(work).attend(spec, observer);
        }
    }

    @Override
    public Optional<RunResult> resume(RunObserver observer) {
        Engine engine = Engine.of(request);
        return engine.openRunOf(CONVERSATION).map(run -> engine.attend(run, observer));
    }

    @Override
    public Optional<String> chosenModel() {
        return Engine.of(request).chosenModelOf(CONVERSATION);
    }

    @Override
    public boolean compact(@Nullable String model) {
        return Engine.of(request)
                .compact(CONVERSATION, model != null ? model : chosenModel().orElse(null));
    }

    @Override
    public void check(Prompt prompt) {
        Engine.of(request).check(specOf(prompt, inputOf(prompt)));
    }

    @Override
    public void replay(Consumer<String> prompts, RunObserver observer) {
        Engine.of(request)
                .replay(
                        CONVERSATION,
                        input -> prompts.accept(input.path("prompt").asText()),
                        observer);
    }

    ObjectNode inputOf(Prompt prompt) {
        ObjectNode input = JsonNodeFactory.instance
                .objectNode()
                .put("prompt", prompt.text())
                .putNull("verify")
                .put("fallback_allowed", request.config(GateSettings.class).fallbackAllowed());
        return prompt.isLeavingTasks() ? input.put("background", true) : input;
    }

    RunSpec specOf(Prompt prompt, ObjectNode input) {
        RunSpec spec = RunSpec.of(prompt.isDelegating() ? "delegator" : "agent", input)
                .withModel(prompt.model().orElse(null))
                .continuing(CONVERSATION);
        prompt.images().forEach(image -> spec.attaching(Images.blockOf(image, "the image")));
        prompt.news()
                .ifPresent(news -> spec.attaching(JsonNodeFactory.instance
                        .objectNode()
                        .put("type", "text")
                        .put("text", news)));
        return spec;
    }

    /** This opens the session, so it is not for a run that is to have a new one. */
    RunSpec keepingModel(RunSpec spec) {
        return spec.withModel(spec.model().or(this::chosenModel).orElse(null));
    }

    Fork forkFor(Prompt prompt) {
        return request.fork()
                .as(prompt.isDelegating() ? EventSource.of(EventSource.Kind.MAIN, "agent") : directMode())
                .under(Mandate.of(Role.MAIN_DIRECT));
    }

    private static EventSource directMode() {
        return new EventSource(
                EventSource.Kind.MAIN,
                "agent",
                null,
                JsonNodeFactory.instance.objectNode().put("direct", true).put("permission_template", "main_direct"));
    }
}
