package air.host.tools;

import air.host.manifests.Manifest;
import air.host.manifests.ToolDeclaration;
import air.spi.JsonBinding;
import air.spi.tools.Effects;
import com.fasterxml.jackson.databind.JsonNode;

/** One call of a tool with valid input, whether a plugin's code or a program serves it. */
interface Invocation {

    Manifest manifest();

    ToolDeclaration tool();

    JsonNode input();

    JsonBinding json();

    /** What the call would do. It does nothing. */
    Effects prepare(Call caller);

    JsonNode run(Call call, Effects permitted);
}
