package air.host.json;

import air.host.json.Json.MalformedJson;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads the files that people write: manifests and configuration, in YAML or JSON. */
public final class Documents {

    private static final int MAX_BYTES = 1 << 20;

    private Documents() {}

    /**
     * Reads one document; an empty one is a missing node.
     *
     * @param name what errors call it; it is JSON if this ends in {@code .json}
     */
    public static JsonNode read(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new AirException(ErrorKinds.CONFIGURATION, name + " is larger than the limit of 1 MiB");
        }
        try {
            return name.endsWith(".json") ? Json.parse(bytes) : Yaml.parse(bytes);
        } catch (MalformedJson e) {
            throw new AirException(ErrorKinds.CONFIGURATION, name + ", " + e.located(), e);
        }
    }

    /** Jackson would read an alias as the text of its name. This refuses it instead. */
    private static final class Yaml extends JsonParserDelegate {
        private final YAMLParser yaml;

        private Yaml(YAMLParser yaml) {
            super(yaml);
            this.yaml = yaml;
        }

        static JsonNode parse(byte[] bytes) throws MalformedJson {
            var factory = YAMLFactory.builder()
                    .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
                    .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
                    .build();
            try (JsonParser parser = new Yaml(factory.createParser(bytes))) {
                return Json.readWhole(parser);
            } catch (IOException e) {
                throw new MalformedJson(e);
            }
        }

        @Override
        public @Nullable JsonToken nextToken() throws IOException {
            JsonToken token = yaml.nextToken();
            if (yaml.isCurrentAlias()) {
                throw new JsonParseException(yaml, "YAML aliases are not supported; write the value out");
            }
            return token;
        }
    }
}
