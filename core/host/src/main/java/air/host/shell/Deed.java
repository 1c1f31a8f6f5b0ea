package air.host.shell;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a command may do. */
public sealed interface Deed {

    /**
     * Starting a program.
     *
     * @param directory null if only running the line would tell
     * @param fed whether a pipe, a file or a here-document is its input
     */
    record Run(List<String> command, @Nullable Path directory, boolean fed, Nature nature) implements Deed {}

    /** Using a path. The command is the one whose argument it is, and is empty for a redirection. */
    record Touch(Path path, Access access, NameFilter names, List<String> command) implements Deed {}

    /** Something that a person should look at, whatever the program may usually do. */
    record Warning(String text, Gravity gravity, String why) implements Deed {}

    /** What Air knows of a command. */
    enum Nature {
        /** It only starts another, which is judged in its place. */
        WRAPPER,
        READ_ONLY,
        /** It can change things. */
        ORDINARY,
        /** Air does not know the program, but a manifest may. */
        UNKNOWN
    }

    enum Gravity {
        /** What it does cannot be told from its text. */
        UNCLEAR,
        /** It acts on the system, or on what Air keeps. */
        SENSITIVE,
        /** An agent must never do it. */
        FORBIDDEN
    }
}
