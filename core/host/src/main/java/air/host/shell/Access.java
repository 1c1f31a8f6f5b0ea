package air.host.shell;

/** What a command does with a path. */
public enum Access {
    /** It names it, and shows nothing of its content. */
    LIST,
    READ,
    /** It reads the files under a folder. */
    SEARCH,
    /** It is an argument of a program that Air does not know, which may do anything with it. */
    MENTION,
    WRITE,
    /** It puts what it builds there. */
    OUTPUT,
    /** It removes or changes some of the files under a folder. */
    WRITE_SOME,
    /** It removes, moves or changes a folder with all under it. */
    WRITE_TREE,
    /** It does that to each visible entry of a folder. */
    EMPTY
}
