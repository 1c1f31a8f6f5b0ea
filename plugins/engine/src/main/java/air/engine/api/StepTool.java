package air.engine.api;

import com.fasterxml.jackson.databind.JsonNode;
import org.pf4j.ExtensionPoint;

/**
 * A tool that only a {@code tools} step can call, and that works on the run itself, as the completion gate does. It has
 * no effects but through {@link RunContext}. After a suspension or a crash it is called again from its start.
 */
@FunctionalInterface
public interface StepTool extends ExtensionPoint {

    /**
     * Gives the step's output. Let the unchecked exceptions of the context pass, since one of them is the suspension.
     *
     * @throws air.spi.errors.AirException to fail the step
     */
    JsonNode run(RunContext run, JsonNode input);
}
