package air.host.json;

import air.spi.errors.AirError;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** An error as events and results spell it. */
public final class Errors {

    private Errors() {}

    public static ObjectNode toJson(AirError error) {
        return Json.object()
                .put("kind", error.kind())
                .put("message", error.message())
                .put("retryable", error.retryable())
                .put("semantic_signature", error.semanticSignature())
                .<ObjectNode>set("detail", error.detail())
                .removeNulls();
    }
}
