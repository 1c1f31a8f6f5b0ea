package air.shell;

import air.spi.AirPlugin;
import air.spi.Bindings;

/** Serves {@code shell.run}. */
public final class ShellPlugin extends AirPlugin {

    @Override
    public void bind(Bindings bindings) {
        bindings.tool("shell.run", ShellTool.Input.class, new ShellTool());
    }
}
