package air.providers;

import air.engine.api.ModelProvider;
import air.spi.AirPlugin;
import air.spi.Bindings;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Serves models over HTTP, with one extension for each API. */
public final class ProvidersPlugin extends AirPlugin {
    private final Transport transport = new Transport();

    @Override
    public void bind(Bindings bindings) {
        for (Api api : List.of(new MessagesApi(), new ChatApi())) {
            bindings.extension(
                    ModelProvider.class,
                    api.name(),
                    request -> new HttpProvider(
                            api,
                            new Settings(request.config(JsonNode.class), request::variable),
                            transport,
                            request.clock()));
        }
    }

    @Override
    public void stop() {
        transport.close();
    }
}
