package air.agent.gate;

/** The verification cannot be done, for a reason that only the user can remove. So the model gets no round. */
final class Unverifiable extends RuntimeException {

    private final String check;
    private final String reason;

    Unverifiable(String check, String reason) {
        super(reason);
        this.check = check;
        this.reason = reason;
    }

    String check() {
        return check;
    }

    String reason() {
        return reason;
    }
}
