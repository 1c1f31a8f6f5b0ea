package air.host.permissions;

/**
 * One thing that a call would do, and the answer to it.
 *
 * @param target the path, the command or the host
 * @param layer the layer that gave the answer
 * @param reason what the call would do, in words that follow the tool's name
 */
public record Concern(Subject subject, String target, Action action, Risk risk, Layer layer, String reason) {

    public enum Subject {
        PATH,
        COMMAND,
        NETWORK
    }

    public enum Risk {
        LOW,
        MEDIUM,
        HIGH,
        CRITICAL
    }

    /** The layers, in the order in which they are asked. */
    public enum Layer {
        CAPABILITY,
        PROFILE,
        RISK,
        SENSITIVE
    }
}
