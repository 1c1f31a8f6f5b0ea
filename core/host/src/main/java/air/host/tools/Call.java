package air.host.tools;

import air.host.json.Lazy;
import air.host.permissions.Authority;
import air.host.sessions.Producer;
import air.spi.tools.Cancellation;
import air.spi.tools.Mandate;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The circumstances of a piece of work, which nested calls inherit.
 *
 * @param author opens the session if need be, so that a command which records nothing has none
 */
public record Call(Supplier<Producer> author, Path workingRoot, Cancellation cancellation, Authority authority) {

    public static Call of(Producer producer, Cancellation cancellation) {
        return new Call(() -> producer, producer.session().services().project().root(), cancellation, Authority.USUAL);
    }

    public Producer producer() {
        return author.get();
    }

    public Call under(Mandate mandate) {
        return with(authority.under(mandate));
    }

    public Call with(Authority other) {
        return new Call(author, workingRoot, cancellation, other);
    }

    /** This call, cancelled once a time has passed. */
    public Call within(Duration limit) {
        long start = System.nanoTime();
        Cancellation limited = () -> cancellation.isCancelled()
                || Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0;
        return new Call(author, workingRoot, limited, authority);
    }

    Call handedTo(UnaryOperator<Producer> next) {
        return new Call(Lazy.of(() -> next.apply(producer())), workingRoot, cancellation, authority);
    }
}
