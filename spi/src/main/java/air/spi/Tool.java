package air.spi;

import air.spi.tools.Effects;
import org.pf4j.ExtensionPoint;

/**
 * Something that a user, a model or another tool can call. The host validates the input, calls {@link #prepare},
 * decides permission, records {@code tool.started}, calls {@link #run}, validates the output and records the outcome.
 *
 * @param <I> the input
 */
@FunctionalInterface
public interface Tool<I> extends ExtensionPoint {

    /**
     * Does the work. On cancellation the thread is interrupted; a tool that goes on regardless is abandoned.
     *
     * @return a record or a {@code JsonNode} that satisfies the declared {@code output_schema}
     * @throws air.spi.errors.AirException to fail with a chosen kind. A file system exception fails as {@code
     *     tool_error}, and anything else as {@code plugin_error}.
     */
    Object run(ToolRequest<I> request) throws Exception;

    /**
     * Says what a call would do, without doing any of it. Permission is decided once, on this answer. By default it is
     * what the manifest's {@code permissions} give for this input.
     */
    default Effects prepare(PrepareRequest<I> request) throws Exception {
        return request.declaredEffects();
    }
}
