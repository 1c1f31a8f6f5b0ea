package air.host.permissions;

/**
 * What one layer says to a need.
 *
 * @param why words that follow the deed, such as "which holds credentials"; empty if it goes without saying
 */
public record Answer(Action action, Layer layer, String why) {

    /** The layers that answer, in order. The sixth asks the user if the strictest of these calls for that. */
    public enum Layer {
        CAPABILITY,
        PROFILE,
        TASK_SCOPE,
        RISK,
        SENSITIVE
    }

    /** Of equally strict answers the later is the more telling. */
    static Answer stricter(Answer earlier, Answer later) {
        return later.action().isLaxerThan(earlier.action()) || later.action() == Action.ALLOW ? earlier : later;
    }
}
