package air.spi.tools;

/** Whose work a call is. A role only takes away from what the user's profile and rules allow. */
public enum Role {
    /** The agent that works with the user. It loses nothing. */
    MAIN_DIRECT,
    /** A worker. It never writes to the project outside its own working root, and asks before writing elsewhere. */
    EXECUTOR,
    /** As an executor, and without the network. */
    DEBUGGER,
    /** Reads, and runs read-only programs. */
    REVIEWER,
    /** Air's own housekeeping, which only reads. */
    SYSTEM
}
