package air.spi;

import java.util.List;
import org.pf4j.ExtensionPoint;

/**
 * What plugins offer each other in code. An extension point is a public interface that a plugin exports; those that
 * depend on it list their implementations under {@code extensions} in their manifests.
 */
public interface Extensions {

    /** The names under which available plugins implement a point, sorted. This starts none of them. */
    List<String> names(Class<? extends ExtensionPoint> point);

    /**
     * Starts the plugin that has this name for the point, and gives its implementation. That is made once for this
     * request, and works in the same session with its own plugin's rights and settings. Whatever its methods throw comes
     * out as an {@link air.spi.errors.AirException}.
     */
    <T extends ExtensionPoint> T get(Class<T> point, String name);
}
