package air.engine.api;

import java.util.Optional;
import org.pf4j.ExtensionPoint;

/**
 * Speaks to models. For {@code PROVIDER/NAME} the engine asks the extension that is named {@code PROVIDER}. If there is none, it asks
 * each in turn.
 */
public interface ModelProvider extends ExtensionPoint {

    /**
     * Says whether this provider serves a model, without using the network.
     *
     * @throws air.spi.errors.AirException if it does but is not set up; the message says how to set it up
     */
    Optional<ModelInfo> describe(ModelName model);

    /**
     * Makes one attempt at a reply. The engine repeats what may be repeated.
     *
     * @throws ModelFailure if no whole reply came
     */
    Reply complete(ModelCall call);
}
