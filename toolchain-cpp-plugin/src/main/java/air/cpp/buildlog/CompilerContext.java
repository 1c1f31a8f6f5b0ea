package air.cpp.buildlog;

import air.cpp.diagnostics.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the compiler came to where it is. GCC prints this only when it changes, so it outlives a message. */
final class CompilerContext {
    private static final int MOST_FRAMES = 4;

    private final List<Remark> frames = new ArrayList<>();
    private final List<Remark> includes = new ArrayList<>();
    private String scope = "";
    private @Nullable Remark libraryEntry;
    private @Nullable Place lastInclude;

    /**
     * The context of one message. The lists hold the project's own lines, the innermost first.
     *
     * @param scope such as {@code In function 'int main()'}
     * @param libraryEntry the outermost frame in a library, which is what the project called
     * @param lastInclude the project's latest {@code #include} that any chain has named
     */
    record Snapshot(
            String scope,
            List<Remark> frames,
            List<Remark> includes,
            @Nullable Remark libraryEntry,
            @Nullable Place lastInclude) {

        /** The template and its arguments, if the message is about one. */
        Optional<Remark> instantiation() {
            return scope.startsWith("In instantiation of ") ? Optional.of(new Remark(scope, null)) : Optional.empty();
        }
    }

    void enter(String scope) {
        this.scope = scope;
        frames.clear();
        libraryEntry = null;
    }

    void reachedFrom(Remark frame) {
        if (frame.isInProject()) {
            // A long chain gives up its middle, because it ends at the line that asked for it all.
            if (frames.size() == MOST_FRAMES) {
                frames.remove(MOST_FRAMES - 1);
            }
            frames.add(frame);
        } else if (frames.isEmpty()) {
            libraryEntry = frame;
        }
    }

    void includedFrom(Place place) {
        if (place.own() && includes.size() < MOST_FRAMES) {
            lastInclude = includes.isEmpty() ? place : lastInclude;
            includes.add(new Remark("included from here", place));
        }
    }

    void messagePrinted() {
        includes.clear();
        // Unlike an instantiation, an evaluation or a requirement explains only the message after it.
        frames.removeIf(frame -> frame.text().startsWith("in "));
    }

    Snapshot snapshot() {
        return new Snapshot(scope, List.copyOf(frames), List.copyOf(includes), libraryEntry, lastInclude);
    }
}
