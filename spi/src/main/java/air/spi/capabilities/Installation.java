package air.spi.capabilities;

import java.util.List;

/** What is installed for this user and project. Looking at it runs no plugin's code. */
public interface Installation {

    /** Every plugin and capability that was found, usable or not, by id. */
    List<InstalledCapability> capabilities();

    /**
     * What the available capabilities offer to an extension point, by their ids. The plugin that defines the point
     * checks the data.
     *
     * @param point a key under {@code contributes} in a manifest
     */
    List<Contribution> contributions(String point);

    /**
     * Takes up the jars, capabilities, configuration and rules as they are now. A command that serves one run after
     * another calls this before each. It does nothing while a tool is running, or if it would have to stop the plugin of
     * a running command.
     *
     * @return whether it took them up
     */
    boolean refresh();
}
