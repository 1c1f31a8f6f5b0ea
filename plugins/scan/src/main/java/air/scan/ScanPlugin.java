package air.scan;

import air.spi.AirPlugin;
import air.spi.Bindings;
import air.spi.CommandRequest;
import com.fasterxml.jackson.databind.JsonNode;

/** Serves {@code project.scan} and {@code air scan}. */
public final class ScanPlugin extends AirPlugin {

    @Override
    public void bind(Bindings bindings) {
        bindings.tool("project.scan", ScanTool.Input.class, new ScanTool());
        bindings.command("scan", JsonNode.class, ScanPlugin::scan);
    }

    private static boolean scan(CommandRequest<JsonNode> request) {
        Summary summary = request.tools().call("project.scan", request.input(), Summary.class);
        request.terminal().result(summary, summary.lines());
        return true;
    }
}
