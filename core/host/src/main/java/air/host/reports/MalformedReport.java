package air.host.reports;

import org.jspecify.annotations.Nullable;

/** A report that cannot be read. The message says why, in words that follow the file's name. */
public final class MalformedReport extends Exception {

    MalformedReport(String predicate, @Nullable Throwable cause) {
        super(predicate, cause);
    }
}
