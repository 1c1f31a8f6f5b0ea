package air.host.approvals;

import air.host.permissions.Grant;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An answer to a held call.
 *
 * @param scope how far a yes reaches; {@code NONE} is a no
 * @param lifetime how long a grant lasts; null for until it is revoked
 */
public record Verdict(Grant.Scope scope, @Nullable Duration lifetime) {
    public static final Verdict DENY = new Verdict(Grant.Scope.NONE, null);

    public boolean allows() {
        return scope != Grant.Scope.NONE;
    }
}
