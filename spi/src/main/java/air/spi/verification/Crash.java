package air.spi.verification;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test that a signal ended.
 *
 * @param test the test's name
 * @param reason the signal, or the runner's word for it
 * @param frames its stack, the innermost first; empty if no debugger looked
 */
public record Crash(String test, String reason, List<Frame> frames) {

    /** Copies the frames. */
    public Crash {
        frames = List.copyOf(frames);
    }

    /**
     * One call on a stack.
     *
     * @param function the function's name
     * @param file its source, relative to the working root when inside it
     * @param line counted from 1
     */
    public record Frame(
            String function,
            @Nullable String file,
            @Nullable Integer line) {}
}
