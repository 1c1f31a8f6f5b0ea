package air.spi.verification;

import air.spi.tools.ToolCall;
import java.util.List;

/** What it takes to check the working root. */
public interface Verifiers {

    /** Reads the tree. Only the files that may have changed are hashed again. */
    Snapshot snapshot();

    /**
     * The calls that {@code air check} would make; empty if no verifier applies.
     *
     * @param allowNoTests whether a verifier of tests may pass on none
     * @throws air.spi.errors.AirException of kind {@code permission_error} if one that applies is not trusted, and of
     *     kind {@code plugin_error} if its plugin has failed. A manifest that cannot be read counts as having one that
     *     applies, unless it is in the user's home.
     */
    List<ToolCall> applicable(boolean allowNoTests);
}
