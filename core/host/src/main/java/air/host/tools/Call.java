package air.host.tools;

import air.host.permissions.Authority;
import air.host.sessions.Producer;
import air.spi.tools.Cancellation;
import air.spi.tools.Mandate;
import java.nio.file.Path;

/** The circumstances of a piece of work, which nested calls inherit. */
public record Call(Producer producer, Path workingRoot, Cancellation cancellation, Authority authority) {

    public static Call of(Producer producer, Cancellation cancellation) {
        return new Call(producer, producer.session().services().project().root(), cancellation, Authority.USUAL);
    }

    public Call under(Mandate mandate) {
        return with(authority.under(mandate));
    }

    public Call with(Authority other) {
        return new Call(producer, workingRoot, cancellation, other);
    }

    Call handedTo(Producer next) {
        return new Call(next, workingRoot, cancellation, authority);
    }
}
