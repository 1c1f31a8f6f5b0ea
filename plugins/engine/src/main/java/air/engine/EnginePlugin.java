package air.engine;

import air.spi.AirPlugin;
import air.spi.Bindings;

public final class EnginePlugin extends AirPlugin {
    @Override
    public void bind(Bindings bindings) {}
}
