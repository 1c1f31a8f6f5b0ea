package air.providers;

import air.engine.api.ModelName;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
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

    /** The address for messages: a query may hold a secret. */
    String address() {
        return url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath();
    }

    /** Takes the key out of what a server has said. */
    String redact(String text) {
        return key == null ? text : text.replace(key, "[key]");
    }

    @Override
    public String toString() {
        return model + " at " + address();
    }
}
