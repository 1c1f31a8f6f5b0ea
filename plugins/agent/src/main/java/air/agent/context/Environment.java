package air.agent.context;

import air.engine.api.ContextSource;
import air.spi.Surroundings;

/** Where the model works. Whatever changes as it works is left out, so that providers can cache the prompt. */
public record Environment(Surroundings surroundings) implements ContextSource {

    @Override
    public String text() {
        return "The working root is %s, on %s (%s). Relative paths and commands start there."
                .formatted(surroundings.workingRoot(), System.getProperty("os.name"), System.getProperty("os.arch"));
    }
}
