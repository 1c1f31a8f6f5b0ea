package air.host.json;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Reads the files that people write: manifests and configuration, in YAML or JSON. */
public final class Documents {

    public static final int USUAL_MEBIBYTES = 1;

    private Documents() {}

    /**
     * Reads one document; an empty one is a missing node.
     *
     * @param name what errors call it; it is JSON if this ends in {@code .json}
     */
    public static JsonNode read(String name, InputStream in) throws IOException {
        try {
            return parse(name, bytes(name, in));
        } catch (MalformedJson e) {
            throw new AirException(ErrorKinds.CONFIGURATION, name + ", " + e.located(), e);
        }
    }

    /** The content of a document, unless it is too large for one. */
    public static byte[] bytes(String name, InputStream in) throws IOException {
        return bytes(name, in, USUAL_MEBIBYTES);
    }

    public static byte[] bytes(String name, InputStream in, int mebibytes) throws IOException {
        int most = Math.multiplyExact(mebibytes, 1 << 20);
        byte[] bytes = in.readNBytes(most + 1);
        if (bytes.length > most) {
            throw new AirException(
                    ErrorKinds.CONFIGURATION, name + " is larger than the limit of " + mebibytes + " MiB");
        }
        return bytes;
    }

    public static JsonNode parse(String name, byte[] bytes) throws MalformedJson {
        return isJson(name) ? Json.parse(bytes) : Yaml.parse(bytes);
    }

    /** Reads a well-formed document again, for where its parts stand. */
    public static Positions positions(String name, byte[] bytes) {
        try (JsonParser parser = isJson(name) ? Json.parser(bytes) : Yaml.parser(bytes)) {
            return new Positions(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isJson(String name) {
        return name.endsWith(".json");
    }

    /** Jackson would read an alias as the text of its name. This refuses it instead. */
    private static final class Yaml extends JsonParserDelegate {
        private final YAMLParser yaml;

        private Yaml(YAMLParser yaml) {
            super(yaml);
            this.yaml = yaml;
        }

        static JsonParser parser(byte[] bytes) throws IOException {
            var options = new LoaderOptions();
            options.setCodePointLimit(Integer.MAX_VALUE); // The size was checked when the file was read.
            return new Yaml(YAMLFactory.builder()
                    .loaderOptions(options)
                    .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
                    .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
                    .build()
                    .createParser(bytes));
        }

        static JsonNode parse(byte[] bytes) throws MalformedJson {
            refuseNoBreakSpace(new String(bytes, UTF_8));
            try (JsonParser parser = parser(bytes)) {
                return Json.readWhole(parser);
            } catch (IOException e) {
                // Jackson gives the place of the last good token, which may be lines before.
                if (e.getCause() instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
                    Mark mark = marked.getProblemMark();
                    throw new MalformedJson(e, mark.getLine() + 1, mark.getColumn() + 1);
                }
                throw new MalformedJson(e);
            }
        }

        /** Text from a web page has them where YAML wants a space, and YAML would take them for letters. */
        private static void refuseNoBreakSpace(String text) throws MalformedJson {
            if (text.indexOf('\u00a0') < 0) {
                return;
            }
            Matcher found = Pattern.compile("(?m)^[ -]*+([\\w.-]++:)?\u00a0").matcher(text);
            if (found.find()) {
                throw new MalformedJson(
                        new IOException("this is a no-break space (U+00A0); put plain spaces in the place of all"),
                        (int) text.substring(0, found.end()).lines().count(),
                        found.group().length());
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
