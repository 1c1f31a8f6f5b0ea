package air.engine;

import air.engine.api.Engine;
import air.engine.terminal.ChainCommands;
import air.engine.terminal.RunCommands;
import air.spi.AirPlugin;
import air.spi.Bindings;
import com.fasterxml.jackson.databind.JsonNode;

/** The chain engine, and its commands. */
public final class EnginePlugin extends AirPlugin {

    @Override
    public void bind(Bindings bindings) {
        bindings.extension(Engine.class, "engine", ChainEngine::new);
        bindings.command("chain run", RunCommands.Start.class, RunCommands::run);
        bindings.command("chain resume", RunCommands.Named.class, RunCommands::resume);
        bindings.command("journal", RunCommands.Named.class, RunCommands::journal);
        bindings.command("chain list", JsonNode.class, ChainCommands::list);
        bindings.command("chain show", ChainCommands.Named.class, ChainCommands::show);
        bindings.command("chain validate", ChainCommands.Named.class, ChainCommands::validate);
    }
}
