package air.host.shell;

/** What a command does with a path. */
public enum Access {
    /** It names it, and shows nothing of its content. */
    LIST,
    READ,
    /** It reads all under a folder. */
    SEARCH,
    /** It reads all under a folder, except links and names that begin with a dot. */
    SEARCH_VISIBLE,
    /** It is an argument of a program that Air does not know, which may do anything with it. */
    MENTION,
    WRITE,
    /** It removes, moves or changes all under a folder. */
    WRITE_TREE,
    /** It does that to each visible entry of a folder. */
    EMPTY
}
