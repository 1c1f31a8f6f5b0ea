package air.engine.runs;

import air.engine.api.ModelInfo;
import air.engine.api.ModelName;
import air.engine.api.ModelProvider;
import air.engine.chains.Chain;
import air.engine.chains.Step;
import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds who serves the models of a run. */
final class Models {

    private static final String NONE_SET = """
            no model is set. Name one with --model, with AIR_MODEL, or as engine.model in config.yaml:
            anthropic/NAME needs ANTHROPIC_API_KEY, and openai/NAME needs OPENAI_API_KEY.
            For a server of your own, use openai/NAME with OPENAI_BASE_URL=http://localhost:PORT/v1.""";

    private final Request request;
    private final @Nullable String usual;
    private final Map<String, Served> served = new HashMap<>();

    record Served(ModelName name, ModelInfo info, ModelProvider provider) {

        private static final int LARGEST_SHARE_OF_REPLY = 4;
        private static final int SHARE_OF_ERROR = 20;

        /** The most tokens of a request, which leaves room for the reply and for an estimate's error; 0 for no limit. */
        long requestBudget() {
            long window = info.contextWindow();
            return window - Math.min(info.maxOutputTokens(), window / LARGEST_SHARE_OF_REPLY) - window / SHARE_OF_ERROR;
        }
    }

    Models(Request request, @Nullable String usual) {
        this.request = request;
        this.usual = usual;
    }

    Served of(Step step) {
        String name = step.model() != null ? step.model() : usual;
        if (name == null) {
            throw new AirException(ErrorKinds.CONFIGURATION, NONE_SET);
        }
        return served.computeIfAbsent(name, text -> find(ModelName.parse(text)));
    }

    /** Throws unless each model of the chain is set up. */
    Map<String, String> hostsOf(Chain chain) {
        var hosts = new TreeMap<String, String>();
        chain.steps().stream()
                .filter(Step::asksModel)
                .map(this::of)
                .forEach(
                        model -> hosts.put(model.name().toString(), model.info().host()));
        return hosts;
    }

    private Served find(ModelName model) {
        List<String> names = request.extensions().names(ModelProvider.class);
        for (String name : names.contains(model.provider()) ? List.of(model.provider()) : names) {
            ModelProvider provider = request.extensions().get(ModelProvider.class, name);
            Optional<ModelInfo> info = provider.describe(model);
            if (info.isPresent()) {
                return new Served(model, info.get(), provider);
            }
        }
        throw new AirException(
                ErrorKinds.CONFIGURATION,
                "no provider serves %s. There are %s, and those that you add under `providers:` in config.yaml"
                        .formatted(model, names.isEmpty() ? "none installed" : String.join(", ", names)));
    }
}
