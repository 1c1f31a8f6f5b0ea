package air.host.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * JSON trees, read strictly and with exact numbers. This uses Jackson's streaming API, because making an
 * {@code ObjectMapper} takes longer than all the rest of a short command.
 */
public final class Json {

    public static final int MAX_DEPTH = 200;

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private Json() {}

    public static ObjectNode object() {
        return NODES.objectNode();
    }

    public static ArrayNode array() {
        return NODES.arrayNode();
    }

    public static ArrayNode array(Collection<String> texts) {
        ArrayNode array = array();
        texts.forEach(array::add);
        return array;
    }

    /** As {@link #parse(byte[])}, giving up at the first value too many: a tree takes far more memory than its text. */
    public static JsonNode parse(byte[] bytes, int offset, int length, int maxValues) throws MalformedJson {
        try (JsonParser parser = FACTORY.createParser(bytes, offset, length)) {
            return new TreeParser(parser, maxValues).readWhole();
        } catch (IOException e) {
            throw new MalformedJson(e);
        }
    }

    /** Reads one value from a user's bytes, which may begin with a byte order mark. */
    public static JsonNode parse(byte[] bytes) throws MalformedJson {
        return parse(bytes, 0, bytes.length, Integer.MAX_VALUE);
    }

    /** What a user typed, as JSON if it is that, and otherwise as text. */
    public static JsonNode valueOrText(String typed) {
        try {
            JsonNode parsed = parse(typed.getBytes(UTF_8));
            return parsed.isMissingNode() ? NODES.textNode(typed) : parsed;
        } catch (MalformedJson e) {
            return NODES.textNode(typed);
        }
    }

    /** Reads JSON that ships with Air. */
    public static JsonNode resource(Class<?> neighbour, String name) {
        try (InputStream in = Objects.requireNonNull(neighbour.getResourceAsStream(name), name)) {
            return parse(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String write(JsonNode value) {
        return new String(bytes(value), UTF_8);
    }

    public static byte[] bytes(JsonNode value) {
        return generate(value, null);
    }

    public static String pretty(JsonNode value) {
        var separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        var printer = new DefaultPrettyPrinter(separators).withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
        return new String(generate(value, printer), UTF_8);
    }

    /** The text under a key, or null if there is none. */
    public static @Nullable String text(JsonNode object, String key) {
        return object.path(key).textValue();
    }

    /** The number under a key, or null if there is none. */
    public static @Nullable Integer integer(JsonNode object, String key) {
        return object.path(key).isNumber() ? object.path(key).asInt() : null;
    }

    /** The elements of an array, converted; none if the node is missing. */
    public static <T> List<T> list(JsonNode array, Function<JsonNode, T> convert) {
        var items = new ArrayList<T>(array.size());
        array.forEach(item -> items.add(convert.apply(item)));
        return List.copyOf(items);
    }

    public static List<String> texts(JsonNode array) {
        return list(array, JsonNode::asText);
    }

    /** How an enum constant is spelled in JSON, in SQL and to users. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The constant for a word that a schema has already checked. */
    public static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    static JsonParser parser(byte[] bytes) throws IOException {
        return FACTORY.createParser(bytes);
    }

    static JsonNode readWhole(JsonParser parser) throws IOException {
        return new TreeParser(parser, Integer.MAX_VALUE).readWhole();
    }

    private static byte[] generate(JsonNode value, @Nullable DefaultPrettyPrinter printer) {
        var out = new ByteArrayOutputStream(256);
        try (JsonGenerator generator = FACTORY.createGenerator(out)) {
            write(value, generator.setPrettyPrinter(printer));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    private static void write(JsonNode value, JsonGenerator generator) throws IOException {
        if (value.isObject()) {
            generator.writeStartObject();
            for (var property : value.properties()) {
                generator.writeFieldName(property.getKey());
                write(property.getValue(), generator);
            }
            generator.writeEndObject();
        } else if (value.isArray()) {
            generator.writeStartArray();
            for (JsonNode item : value) {
                write(item, generator);
            }
            generator.writeEndArray();
        } else if ((value.isDouble() || value.isFloat()) && Double.isFinite(value.doubleValue())) {
            // Spelled as the decimal that it is read back as, so that a replay writes the same text.
            generator.writeNumber(new BigDecimal(value.asText()));
        } else if (value.isNumber() || value.isBoolean()) {
            value.serialize(generator, null);
        } else if (value.isNull() || value.isMissingNode()) {
            generator.writeNull();
        } else {
            generator.writeString(value.asText());
        }
    }

    /** Text that is not one well-formed value. The message is fit for users. */
    public static final class MalformedJson extends IOException {
        private final int line;
        private final int column;

        MalformedJson(IOException cause, int line, int column) {
            super(describe(cause), cause);
            this.line = line;
            this.column = column;
        }

        MalformedJson(IOException cause) {
            super(describe(cause), cause);
            var location = cause instanceof JsonProcessingException failure ? failure.getLocation() : null;
            line = location == null ? 1 : location.getLineNr();
            column = location == null ? 1 : location.getColumnNr();
        }

        public boolean isPastLimit() {
            return getCause() instanceof StreamConstraintsException;
        }

        public int line() {
            return line;
        }

        public int column() {
            return column;
        }

        /** The message, after the line and column that it is about. */
        public String located() {
            return "line " + line + ", column " + column + ": " + getMessage();
        }

        private static String describe(IOException cause) {
            String message = cause instanceof JsonProcessingException failure
                    ? failure.getOriginalMessage()
                    : String.valueOf(cause.getMessage());
            // Jackson appends hints about its own settings, and YAML quotes the source in indented lines.
            return message.replaceAll("(?s)( \\((start marker|for |not recognized as)|: enable `).*", "")
                    .replaceAll(", from `.*`", "")
                    .replaceAll("^Expected a field name .*", "a key must be plain text")
                    .replaceAll("(?m)^ .*$", "")
                    .strip()
                    .replaceAll("\\n+", ", ");
        }
    }
}
