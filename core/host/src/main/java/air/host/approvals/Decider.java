package air.host.approvals;

/** Who made a decision, as the log has it. */
public enum Decider {
    USER,
    POLICY,
    HIGH_PERMISSION_MODE,
    SYSTEM
}
