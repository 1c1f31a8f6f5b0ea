package air.engine.conversation;

import air.engine.api.Compaction;
import air.engine.api.Message;
import air.engine.api.ModelName;
import air.engine.api.Usage;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a compaction takes from a conversation: all before a cut, which never parts a call from its result. */
public record OlderPart(
        Conversation conversation,
        int cut,
        ModelName model,
        long requestBudget,
        long fixed,
        boolean isRequested,
        Consumer<Usage> meter)
        implements Compaction {

    /** The latest messages, the summary and the user's request each get at most this share of the room. */
    private static final int SHARES = 4;

    private static final long LEAST_SUMMARY = 200;
    private static final long LARGEST_SUMMARY = 4000;

    /**
     * Finds the part, unless there is no reply yet that could be summarised.
     *
     * @param fixed the tokens of the system prompt and the tools
     * @param meter takes what the summary costs
     */
    public static Optional<OlderPart> of(
            Conversation conversation, ModelName model, long requestBudget, long fixed, Consumer<Usage> meter) {
        List<Turn> turns = conversation.turns();
        int firstReply = (int) turns.stream().takeWhile(turn -> !turn.isReply()).count();
        if (firstReply == turns.size()) {
            return Optional.empty();
        }
        // What the user has just said is kept, however long it is.
        int cut = turns.get(turns.size() - 1).isResult() ? turns.size() : turns.size() - 1;
        long kept = 0;
        for (int i = turns.size() - 1; i > firstReply; i--) {
            kept += turns.get(i).tokens();
            if (kept <= (requestBudget - fixed) / SHARES && !turns.get(i).isResult()) {
                cut = i;
            }
        }
        var older = new OlderPart(conversation, cut, model, requestBudget, fixed, false, meter);
        // Results that the model has not seen yet may have all the room that is left, or it would only ask for them
        // again.
        int lastReply = IntStream.range(0, turns.size())
                .filter(i -> turns.get(i).isReply())
                .max()
                .orElseThrow();
        var sparing = new OlderPart(conversation, lastReply, model, requestBudget, fixed, false, meter);
        boolean fits = sparing.tokensKept() + 2 * sparing.summaryBudget() <= requestBudget;
        return Optional.of(
                cut > lastReply
                                && lastReply > firstReply
                                && turns.get(turns.size() - 1).isResult()
                                && fits
                        ? sparing
                        : older);
    }

    /** All of a conversation, at the user's request, unless it has no reply. */
    public static Optional<OlderPart> whole(
            Conversation conversation, ModelName model, long requestBudget, long fixed) {
        List<Turn> turns = conversation.turns();
        return turns.stream().anyMatch(Turn::isReply)
                ? Optional.of(
                        new OlderPart(conversation, turns.size(), model, requestBudget, fixed, true, ofNoRun -> {}))
                : Optional.empty();
    }

    /** Whether a message falls to the summary, and is short enough to be repeated after it. */
    public boolean shouldPin(@Nullable String messageId) {
        return Stream.concat(conversation.opening().stream().skip(1), conversation.turns().subList(0, cut).stream())
                .anyMatch(turn -> turn.id().equals(messageId) && turn.tokens() <= requestBudget / SHARES);
    }

    @Override
    public List<Message> messages() {
        return new Transcript(model, conversation.opening())
                .through(conversation.turns().subList(0, cut));
    }

    @Override
    public String firstMessageId() {
        return (conversation.opening().isEmpty() ? conversation.turns() : conversation.opening())
                .get(0)
                .id();
    }

    @Override
    public String lastMessageId() {
        return conversation.turns().get(cut - 1).id();
    }

    @Override
    public long tokensBefore() {
        return conversation.tokens(fixed);
    }

    @Override
    public long tokensKept() {
        return fixed
                + conversation.turns().stream()
                        .skip(cut)
                        .mapToLong(Turn::tokens)
                        .sum();
    }

    @Override
    public long summaryBudget() {
        return Math.max(LEAST_SUMMARY, Math.min(LARGEST_SUMMARY, (requestBudget - fixed) / SHARES));
    }

    @Override
    public long tokensOf(String text) {
        return Blocks.tokensOf(text);
    }

    @Override
    public void addUsage(Usage usage) {
        meter.accept(usage);
    }
}
