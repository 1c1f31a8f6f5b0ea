package air.host.configuration;

import air.host.manifests.SettingsFile;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** What one file, variable or option sets. */
record Layer(
        String origin,
        JsonNode content,
        boolean trusted,
        @Nullable SettingsFile file) {

    Layer(String origin, JsonNode content) {
        this(origin, content, true, null);
    }
}
