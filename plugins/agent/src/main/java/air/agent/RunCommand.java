package air.agent;

import air.agent.api.Prompt;
import air.engine.api.Engine;
import air.engine.api.RunSpec;
import air.spi.Command;
import air.spi.CommandRequest;
import air.spi.Fork;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code air run}: one prompt for the main agent, shown at the command line. */
final class RunCommand implements Command<RunCommand.Options> {
    record Options(
            String prompt,
            @Nullable String model,
            @Nullable String verify,
            @JsonProperty("continue") boolean continuing,
            boolean delegate,
            boolean events,
            List<Path> image,
            @Nullable Boolean fallbackAllowed) {}

    @Override
    public boolean run(CommandRequest<Options> request) throws IOException {
        Options options = request.input();
        Prompt prompt = Prompt.of(options.prompt()).withModel(options.model()).delegating(options.delegate());
        if (options.verify() != null && options.verify().isBlank()) {
            throw new AirException(ErrorKinds.USAGE, "--verify is empty; give it a shell line, or leave it out");
        }
        var agent = new MainAgent(request);
        ObjectNode input = agent.inputOf(prompt).put("verify", options.verify());
        if (options.fallbackAllowed() != null) {
            input.put("fallback_allowed", options.fallbackAllowed());
        }
        RunSpec spec = agent.specOf(prompt, input);
        for (Path image : options.image()) {
            spec.attaching(Images.blockOf(request.projectRoot().resolve(image), request));
        }
        Fork fork = agent.forkFor(prompt);
        boolean continues = options.continuing() || request.chosenSession().isPresent();
        try (Fork.Opened work = (continues ? fork : fork.inNewSession(prompt.title())).open()) {
            return Engine.of(work)
                    .present(continues ? agent.keepingModel(spec) : spec, request.terminal(), options.events());
        }
    }
}
