package air.host.shell;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A shell script, reduced to what decides which programs it may run, and where. */
sealed interface Node {

    record Simple(List<Assignment> assignments, List<Word> words, List<Redirection> redirections) implements Node {}

    record Sequence(List<Node> steps) implements Node {}

    record And(Node first, Node second) implements Node {}

    record Or(Node first, Node second) implements Node {}

    record Pipeline(List<Node> stages) implements Node {}

    /** Its folder and variables end with it. */
    record Subshell(Node body) implements Node {}

    /** A branch, which may or may not run. */
    record Maybe(Node body) implements Node {}

    /** Runs any number of times. */
    record Loop(Node body) implements Node {}

    record For(String variable, List<Word> items, Node body) implements Node {}

    /** A part that the parser cannot follow. */
    record Unreadable(String why) implements Node {}

    record Assignment(String variable, Word value) {}

    /** Its access is null if the target is text or a descriptor, not a file. */
    record Redirection(@Nullable Access access, Word target, boolean feeds) {}

    record Word(List<Part> parts) {
        static final Word UNKNOWN = new Word(List.of(new Computed("...", List.of())));

        /** Its text, if it has no quotes and no expansion. */
        Optional<String> plain() {
            return parts.size() == 1 && parts.get(0) instanceof Text text && !text.quoted()
                    ? Optional.of(text.value())
                    : Optional.empty();
        }

        Stream<Node> scripts() {
            return parts.stream()
                    .flatMap(part -> part instanceof Computed computed ? computed.scripts().stream() : Stream.empty());
        }
    }

    sealed interface Part {}

    record Text(String value, boolean quoted) implements Part {}

    record Variable(String name, boolean quoted) implements Part {}

    /** A value that only running the line would give, with the scripts that run to give it. */
    record Computed(String source, List<Node> scripts) implements Part {}
}
