package air.host.permissions;

/** One thing that a call would do, and the strictest answer to it. */
public record Concern(Need need, Answer answer) {

    public enum Risk {
        LOW,
        MEDIUM,
        HIGH,
        CRITICAL
    }

    public Action action() {
        return answer.action();
    }

    public Risk risk() {
        return switch (answer.layer()) {
            case PROFILE -> need.category() == Need.Category.OTHER ? Risk.MEDIUM : Risk.LOW;
            case CAPABILITY, TASK_SCOPE, RISK, SENSITIVE -> action() == Action.REFUSE ? Risk.CRITICAL : Risk.HIGH;
        };
    }

    /** In words that follow "would". */
    public String reason() {
        return answer.why().isEmpty() ? need.deed() : need.deed() + ", " + answer.why();
    }

    /** A yes to reading a folder is a yes for each file in it that would ask for the same reason. */
    boolean covers(Concern other) {
        return equals(other)
                || (need.kind() == Need.Kind.OPEN
                        && other.need().kind() == Need.Kind.OPEN
                        && answer.equals(other.answer())
                        && other.need().path().startsWith(need.path()));
    }
}
