package air.host.permissions;

/** What becomes of a call, from the most lenient to the strictest. */
public enum Action {
    ALLOW,
    ANNOUNCE_THEN_RUN,
    ASK_USER,
    /** The answer of a profile, a rule or a user. */
    DENY,
    /** Outside what the tool or the task declared. */
    BLOCK,
    /** Never allowed. */
    REFUSE;

    public boolean isLaxerThan(Action other) {
        return compareTo(other) < 0;
    }
}
