package air.engine.api;

/**
 * What the engine must know of a model.
 *
 * @param providerType the API that it is reached by, such as {@code anthropic}
 * @param host the machine that is sent the conversation. A run is only resumed with the same.
 * @param contextWindow the most tokens of a request and its reply together; 0 for no limit
 * @param maxOutputTokens the room that the provider keeps for a reply
 */
public record ModelInfo(String providerType, String host, long contextWindow, long maxOutputTokens) {}
