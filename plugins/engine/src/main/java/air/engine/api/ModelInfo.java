package air.engine.api;

/**
 * What the engine must know of a model.
 *
 * @param providerType the API that it is reached by, such as {@code anthropic}
 * @param contextWindow the most tokens of a request and its reply together; 0 for no limit
 * @param maxOutputTokens the room that the provider keeps for a reply
 */
public record ModelInfo(String providerType, long contextWindow, long maxOutputTokens) {}
