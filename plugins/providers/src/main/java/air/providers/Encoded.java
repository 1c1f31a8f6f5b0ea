package air.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** The parts of a request as JSON text. Each request repeats the one before, so most of it is copied and not written anew. */
final class Encoded {

    private final IdentityHashMap<Object, List<JsonNode>> earlier;
    private final IdentityHashMap<Object, List<JsonNode>> parts = new IdentityHashMap<>();

    Encoded() {
        this(new IdentityHashMap<>());
    }

    private Encoded(IdentityHashMap<Object, List<JsonNode>> earlier) {
        this.earlier = earlier;
    }

    /** For the next request, which keeps only what it uses. */
    Encoded next() {
        return new Encoded(parts);
    }

    /** The values for a message or a tool. They can be put into a tree, but not looked into. */
    <T> List<JsonNode> of(T source, Function<T, List<? extends JsonNode>> writer) {
        List<JsonNode> known = earlier.get(source);
        List<JsonNode> values = known != null
                ? known
                : writer.apply(source).stream()
                        .<JsonNode>map(value -> new POJONode(new RawValue(Json.write(value))))
                        .toList();
        parts.put(source, values);
        return values;
    }
}
