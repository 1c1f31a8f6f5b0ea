package air.engine.api;

/**
 * Counts of tokens.
 *
 * @param prompt all of the request, whether or not it came from a cache
 * @param completion the reply, with its thinking
 * @param cached the part of the request that was read from a cache
 */
public record Usage(long prompt, long completion, long cached) {

    /** No tokens. */
    public static final Usage NONE = new Usage(0, 0, 0);

    /** The sum of two. */
    public Usage plus(Usage other) {
        return new Usage(prompt + other.prompt, completion + other.completion, cached + other.cached);
    }
}
