package air.providers;

import air.engine.api.ModelCall;
import air.engine.api.Reply;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What sets one wire format apart from the other. */
interface Api {

    /** The name of the API, of its extension, and of the provider that is its maker's own. */
    String name();

    /** The base URL of that provider. */
    String officialUrl();

    /** What follows a base URL. */
    String path();

    Map<String, String> headers(@Nullable String key);

    ObjectNode body(ModelCall call, Endpoint endpoint, Set<Concession> concessions, Encoded encoded);

    /** Begins a reply, and passes on the pieces of its text and its thinking as they arrive. */
    Draft draft(Consumer<String> text, Consumer<String> thinking);

    /** A reply while it is received. */
    interface Draft {

        /** Takes an event of a stream, and says whether it was the last. */
        boolean take(JsonNode event);

        /**
         * The streamed reply, unless a part of it is missing.
         *
         * @param marked whether the server marked the end of the stream
         */
        Optional<Reply> finish(boolean marked);

        /** Reads a reply that came in one piece, unless the document is something else. */
        Optional<Reply> whole(JsonNode document);
    }
}
