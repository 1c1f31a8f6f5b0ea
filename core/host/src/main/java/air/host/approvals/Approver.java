package air.host.approvals;

import air.spi.tools.Cancellation;

/** The person, if there is one, who answers when a call must ask. */
public interface Approver {

    /** How questions get their answer. */
    enum Presence {
        /** Nobody can be asked, and the call is turned down. */
        ABSENT,
        /** The call waits in the log for {@code air approve}. */
        LATER,
        /** The user has said yes to all beforehand. */
        CONSENTING,
        /** {@link #ask} reaches the user. */
        PRESENT
    }

    Presence presence();

    /** The user's answer. The question is withdrawn when it is cancelled, or answered elsewhere. */
    Verdict ask(HeldCall call, Cancellation withdrawn);

    static Approver unattended(Presence presence) {
        return new Approver() {
            @Override
            public Presence presence() {
                return presence;
            }

            @Override
            public Verdict ask(HeldCall call, Cancellation withdrawn) {
                return Verdict.DENY;
            }
        };
    }
}
