package air.engine.log;

import org.jspecify.annotations.Nullable;

/**
 * Where a conversation is in the log. Each message names its parent, so the latest stands for them all.
 *
 * @param head the latest message
 * @param summary what stands for the older messages
 * @param pinned one of those that is repeated after the summary
 * @param measuredAt the latest reply whose tokens the provider counted
 * @param measured that count, with the request's
 */
public record History(
        @Nullable String head,
        @Nullable String summary,
        @Nullable String pinned,
        @Nullable String measuredAt,
        long measured) {

    public static final History EMPTY = new History(null, null, null, null, 0);

    public History endingWith(String message) {
        return new History(message, summary, pinned, measuredAt, measured);
    }

    public History measuring(long tokens) {
        return new History(head, summary, pinned, head, tokens);
    }

    public History summarizedBy(String newSummary, @Nullable String newPinned) {
        return new History(head, newSummary, newPinned, null, 0);
    }
}
