package air.host.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Where the parts of a document stand in its text, by their JSON pointers. */
public final class Positions {

    private static final Position START = new Position(1, 1);

    private final Map<String, Position> keys = new HashMap<>();
    private final Map<String, Position> values = new HashMap<>();

    /** Both count from 1. */
    public record Position(int line, int column) {}

    Positions(JsonParser parser) throws IOException {
        if (parser.nextToken() != null) {
            readValue(parser, JsonPointer.empty());
        }
    }

    /** A list or a mapping stands at its key, and a part that is not there at what would hold it. */
    public Position ofValue(String pointer) {
        Position found = values.getOrDefault(pointer, keys.get(pointer));
        if (found != null) {
            return found;
        }
        return pointer.isEmpty() ? START : ofValue(pointer.substring(0, pointer.lastIndexOf('/')));
    }

    public Position ofKey(String pointer) {
        return keys.getOrDefault(pointer, ofValue(pointer));
    }

    private void readValue(JsonParser parser, JsonPointer at) throws IOException {
        JsonToken token = parser.currentToken();
        if (!keys.containsKey(at.toString()) || (token.isScalarValue() && token != JsonToken.VALUE_NULL)) {
            values.put(at.toString(), positionOf(parser));
        }
        if (token == JsonToken.START_ARRAY) {
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                readValue(parser, at.appendIndex(index));
            }
        } else if (token == JsonToken.START_OBJECT) {
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                JsonPointer member = at.appendProperty(parser.currentName());
                keys.put(member.toString(), positionOf(parser));
                parser.nextToken();
                readValue(parser, member);
            }
        }
    }

    private static Position positionOf(JsonParser parser) {
        JsonLocation location = parser.currentTokenLocation();
        return new Position(location.getLineNr(), location.getColumnNr());
    }
}
