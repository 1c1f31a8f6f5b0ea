package air.agent.api;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the user asks of the agent. Each setter changes this object and returns it. */
public final class Prompt {
    private static final int LONGEST_TITLE = 60;

    private final String text;
    private final List<ByteBuffer> images = new ArrayList<>();
    private @Nullable String model;
    private boolean delegating;
    private boolean leavingTasks;
    private @Nullable String news;

    private Prompt(String text) {
        this.text = text;
    }

    /**
     * Words that the agent works on itself, in direct mode.
     *
     * @throws AirException if there are none
     */
    public static Prompt of(String text) {
        if (text.isBlank()) {
            throw new AirException(
                    ErrorKinds.USAGE, "the prompt is empty; say what to do, as in: air run \"Fix the failing test\"");
        }
        return new Prompt(text);
    }

    /** Uses a model, as {@code PROVIDER/NAME}; null is the {@linkplain Agent#chosenModel conversation's}, or else that of the configuration. */
    public Prompt withModel(@Nullable String model) {
        this.model = model;
        return this;
    }

    /** Whether the agent plans tasks for workers, and changes nothing itself. */
    public Prompt delegating(boolean delegating) {
        this.delegating = delegating;
        return this;
    }

    /** Has a delegating run end when it has planned. The caller then gives its tasks to the {@link TaskRunner}. */
    public Prompt leavingTasks() {
        leavingTasks = true;
        return this;
    }

    /** Tells the model, before the user's words, what has happened since its last turn. */
    public Prompt withNews(String news) {
        this.news = news;
        return this;
    }

    /** Shows the model a PNG, JPEG, GIF or WebP image of at most 3 MiB. */
    public Prompt showing(byte[] image) {
        images.add(ByteBuffer.wrap(image.clone()));
        return this;
    }

    /** The words. */
    public String text() {
        return text;
    }

    /** The start of its first line, as a title for a session. */
    public String title() {
        String line = text.strip().lines().findFirst().orElseThrow();
        return line.codePointCount(0, line.length()) <= LONGEST_TITLE
                ? line
                : line.substring(0, line.offsetByCodePoints(0, LONGEST_TITLE)) + "...";
    }

    /** See {@link #withModel}. */
    public Optional<String> model() {
        return Optional.ofNullable(model);
    }

    /** See {@link #delegating}. */
    public boolean isDelegating() {
        return delegating;
    }

    /** See {@link #leavingTasks}. */
    public boolean isLeavingTasks() {
        return leavingTasks;
    }

    /** See {@link #withNews}. */
    public Optional<String> news() {
        return Optional.ofNullable(news);
    }

    /** See {@link #showing}. */
    public List<ByteBuffer> images() {
        return images.stream().map(ByteBuffer::asReadOnlyBuffer).toList();
    }
}
