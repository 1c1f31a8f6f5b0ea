package air.spi;

import air.spi.health.HealthIssue;
import java.util.List;
import org.pf4j.ExtensionPoint;

/** Looks for what would keep a plugin from working. {@code air doctor} runs it, and waits ten seconds at most. */
@FunctionalInterface
public interface HealthCheck extends ExtensionPoint {

    /** Returns what is wrong, or an empty list. It must change nothing. */
    List<HealthIssue> check(HealthRequest request) throws Exception;
}
