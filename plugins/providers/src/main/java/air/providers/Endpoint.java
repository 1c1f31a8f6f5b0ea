package air.providers;

import air.engine.api.ModelName;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where and how one model is reached.
 *
 * @param official whether the server is that of the API's maker
 * @param urlSetting where the user sets the address
 * @param keySetting where the user sets the key
 * @param outputLimited whether the user chose {@code maxOutputTokens}
 */
record Endpoint(
        ModelName model,
        URI url,
        boolean official,
        Proxy proxy,
        @Nullable String key,
        String urlSetting,
        String keySetting,
        long contextWindow,
        long maxOutputTokens,
        boolean outputLimited,
        Duration idleTimeout,
        boolean stream,
        ObjectNode extraBody) {

    private static final int SHORTEST_REAL_KEY = 8;

    /** The address for messages: a query may hold a secret. */
    String address() {
        return url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath();
    }

    /** Takes the key out of what a server has said. A stand-in such as {@code x} goes only where it is a word. */
    String redact(String text) {
        if (key == null) {
            return text;
        }
        String edge = key.length() < SHORTEST_REAL_KEY ? "(?:(?<!\\w)|(?!\\w))" : "";
        return text.replaceAll(edge + Pattern.quote(key) + edge, "[key]");
    }

    @Override
    public String toString() {
        return model + " at " + address();
    }
}
