package air.engine.api;

import java.util.List;

/** The older part of a conversation, which a summary is to stand for. Only the engine implements this. */
public interface Compaction {

    /** The model of the conversation. */
    ModelName model();

    /** Whether the user asked for it, and not the lack of room. */
    boolean isRequested();

    /** The most tokens of a request to that model, which the messages may well exceed. */
    long requestBudget();

    /** The messages. Each call has its result among them, and the summary before this one comes first. */
    List<Message> messages();

    /** The first message that it stands for, with those of earlier summaries. */
    String firstMessageId();

    /** The last message that it stands for. */
    String lastMessageId();

    /** The size of the whole request now. */
    long tokensBefore();

    /** The size of that request without these messages. */
    long tokensKept();

    /** The most tokens that the summary should have. */
    long summaryBudget();

    /** The engine's estimate of a text's tokens. */
    long tokensOf(String text);

    /** Adds the tokens of a request that was made for it to the usage of the run that needs it. */
    void addUsage(Usage usage);
}
