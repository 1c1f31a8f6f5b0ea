package air.host.permissions;

import air.spi.tools.Cancellation;

/** The person, if there is one, who answers when a call must ask. */
public interface Approver {

    /** How questions get their answer. */
    enum Presence {
        /** Nobody can be asked. */
        ABSENT,
        /** The user has said yes to all beforehand. */
        CONSENTING,
        /** {@link #ask} reaches the user. */
        PRESENT
    }

    Presence presence();

    /** Whether the user permits it. */
    boolean ask(String question, Cancellation cancellation);

    static Approver unattended(boolean consenting) {
        return new Approver() {
            @Override
            public Presence presence() {
                return consenting ? Presence.CONSENTING : Presence.ABSENT;
            }

            @Override
            public boolean ask(String question, Cancellation cancellation) {
                return consenting;
            }
        };
    }
}
