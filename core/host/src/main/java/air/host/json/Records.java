package air.host.json;

import air.spi.JsonBinding;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializerBase;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.LRUMap;
import com.fasterxml.jackson.databind.util.LookupCache;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Binds records to JSON. Each plugin has its own, so that no shared cache keeps a plugin's classes alive. */
public final class Records implements JsonBinding {

    private final Supplier<ObjectMapper> mapper = Lazy.of(Records::newMapper);

    @Override
    public <T> T read(JsonNode json, Class<T> type) {
        try {
            return type.isInstance(json) ? type.cast(json) : mapper.get().convertValue(json, type);
        } catch (IllegalArgumentException e) {
            throw explain(e);
        }
    }

    @Override
    public JsonNode write(Object value) {
        try {
            return value instanceof JsonNode json ? json : mapper.get().valueToTree(value);
        } catch (IllegalArgumentException e) {
            throw explain(e);
        }
    }

    @Override
    public String text(Object value) {
        return Json.write(write(value));
    }

    @Override
    public JsonNode parse(byte[] text) {
        try {
            return Json.parse(text);
        } catch (Json.MalformedJson e) {
            throw new AirException(ErrorKinds.VALIDATION, "not JSON at " + e.located(), e);
        }
    }

    /** The JSON key, and the column, of a record's component. */
    public static String keyOf(String component) {
        return PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(component);
    }

    /**
     * Refuses a record with a primitive component that none of the keys could fill, which would always read as zero.
     *
     * @param what a key is, such as "column of the query"
     */
    public static void requireKeysFor(Class<?> type, Collection<String> keys, String what) {
        for (RecordComponent component : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
            String key = keyOf(component.getName());
            // An annotation may give it another key.
            if (component.getType().isPrimitive()
                    && !keys.contains(key)
                    && component.getAccessor().getAnnotations().length == 0) {
                throw new IllegalArgumentException("%s.%s would have no value, since %s is no %s%s"
                        .formatted(type.getSimpleName(), component.getName(), key, what, Spelling.choices(key, keys)));
            }
        }
    }

    /** For these types Jackson advises adding a module, which a plugin cannot do. */
    private static IllegalArgumentException explain(IllegalArgumentException failure) {
        if (failure.getCause() instanceof InvalidDefinitionException definition && definition.getType() != null) {
            String type = definition.getType().getRawClass().getName();
            String place = definition.getPath().isEmpty() ? "" : " in " + definition.getPathReference();
            if (type.startsWith("java.util.Optional") || type.startsWith("java.time.")) {
                String advice = type.startsWith("java.time.")
                        ? "use an Instant, a number or text"
                        : "use a @Nullable component, which is left out when it is null";
                return new IllegalArgumentException(type + place + " has no form in JSON; " + advice);
            }
        }
        return failure;
    }

    private static ObjectMapper newMapper() {
        var scalars = new SimpleModule()
                .addSerializer(Path.class, ToStringSerializer.instance)
                .addDeserializer(Path.class, fromText(Path::of))
                .addSerializer(Instant.class, new ToStringSerializerBase(Instant.class) {
                    @Override
                    public String valueToString(Object value) {
                        return Timestamps.toMillis((Instant) value);
                    }
                })
                .addDeserializer(Instant.class, fromText(Records::readTime));
        LookupCache<Object, JavaType> types = new LRUMap<>(16, 200);
        return JsonMapper.builder()
                .typeFactory(TypeFactory.defaultInstance().withCache(types))
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .enumNamingStrategy(EnumNamingStrategies.SNAKE_CASE)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .defaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
                .withConfigOverride(
                        List.class, lists -> lists.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
                .addModule(scalars)
                .build();
    }

    /** Takes every time that a schema's {@code date-time} does. */
    private static Instant readTime(String text) {
        return Timestamps.parse(text)
                .orElseThrow(() -> new IllegalArgumentException("expected " + Timestamps.EXPECTED));
    }

    private static <T> JsonDeserializer<T> fromText(Function<String, T> parse) {
        return new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                return parse.apply(parser.getText());
            }
        };
    }
}
