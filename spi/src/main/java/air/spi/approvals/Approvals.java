package air.spi.approvals;

import java.util.Optional;

/** The held calls of the request's session. */
public interface Approvals {

    /** Looks one up. */
    Optional<Approval> find(String id);

    /** Whether a person is at the terminal to be asked. */
    boolean canAsk();

    /** Asks that person, and returns when there is a verdict, from any process, or the request is cancelled. */
    void ask(String id);

    /** Ends an approval whose call is no longer wanted. Nothing happens if there is none, or its call has run. */
    void withdraw(String id);
}
