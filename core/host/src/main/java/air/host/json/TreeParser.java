package air.host.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Builds one tree from a parser's tokens. Writing that tree and reading it again gives an equal one. */
final class TreeParser {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final JsonParser parser;
    private final int maxValues;
    private int values;

    TreeParser(JsonParser parser, int maxValues) {
        this.parser = parser;
        this.maxValues = maxValues;
    }

    JsonNode readWhole() throws IOException {
        if (parser.nextToken() == null) {
            return NODES.missingNode();
        }
        JsonNode value = read(0);
        if (parser.nextToken() != null) {
            throw new JsonParseException(parser, "more follows the first value");
        }
        return value;
    }

    private JsonNode read(int depth) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isStructStart() && depth == Json.MAX_DEPTH) {
            throw pastLimit("nesting is deeper than the limit of " + Json.MAX_DEPTH);
        }
        if (++values > maxValues) {
            throw pastLimit("there are more values than the limit of " + maxValues);
        }
        return switch (token) {
            case START_OBJECT -> readObject(depth + 1);
            case START_ARRAY -> readArray(depth + 1);
            case VALUE_NUMBER_INT ->
                switch (parser.getNumberType()) {
                    case INT -> NODES.numberNode(parser.getIntValue());
                    case LONG -> NODES.numberNode(parser.getLongValue());
                    default -> NODES.numberNode(parser.getBigIntegerValue());
                };
            case VALUE_NUMBER_FLOAT -> readDecimal();
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            case VALUE_NULL -> NODES.nullNode();
            default -> NODES.textNode(parser.getText());
        };
    }

    private ObjectNode readObject(int depth) throws IOException {
        ObjectNode object = NODES.objectNode();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (object.replace(key, read(depth)) != null) {
                throw new JsonParseException(parser, "the key \"" + key + "\" stands twice");
            }
        }
        return object;
    }

    private ArrayNode readArray(int depth) throws IOException {
        ArrayNode array = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            array.add(read(depth));
        }
        return array;
    }

    private JsonNode readDecimal() throws IOException {
        try {
            BigDecimal number = parser.getDecimalValue();
            // 1.5e1 is written as 15, so it must be the same node as 15.
            return number.scale() == 0 ? smallest(number.unscaledValue()) : new DecimalNode(number);
        } catch (NumberFormatException e) {
            throw new JsonParseException(parser, "the number " + parser.getText() + " is out of range", e);
        }
    }

    private static JsonNode smallest(BigInteger number) {
        if (number.bitLength() < Integer.SIZE) {
            return NODES.numberNode(number.intValue());
        }
        return number.bitLength() < Long.SIZE ? NODES.numberNode(number.longValue()) : NODES.numberNode(number);
    }

    private StreamConstraintsException pastLimit(String message) {
        return new StreamConstraintsException(message, parser.currentLocation());
    }
}
