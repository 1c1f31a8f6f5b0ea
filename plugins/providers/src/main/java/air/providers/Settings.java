package air.providers;

import air.engine.api.ModelName;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a model's endpoint in the section {@code providers} and in the environment. */
record Settings(JsonNode section, Function<String, Optional<String>> variables) {
    private static final long IDLE_TIMEOUT_MS = 300_000;
    private static final long OUTPUT_TOKENS = 32_000;

    /**
     * The endpoint, if the model's provider speaks this API.
     *
     * @throws AirException if it does but is not set up
     */
    Optional<Endpoint> endpoint(Api api, ModelName model) {
        String provider = model.provider();
        boolean builtIn = provider.equals(api.name());
        String spoken = section.path(provider).path("api").asText(provider.equals("anthropic") ? provider : "openai");
        if (builtIn && !spoken.equals(provider)) {
            throw mistake("providers." + provider + " cannot speak another API; give the entry a name of its own");
        }
        boolean served = spoken.equals(api.name()) && (builtIn || section.has(provider));
        return served ? Optional.of(resolve(api, model, builtIn)) : Optional.empty();
    }

    private Endpoint resolve(Api api, ModelName model, boolean builtIn) {
        JsonNode entry = section.path(model.provider());
        String entryName = "providers." + model.provider();
        // The standard variables serve the built-in provider alone, so that its key never goes to another's address.
        String prefix = api.name().toUpperCase(Locale.ROOT);
        boolean urlFromVariable = builtIn && !entry.has("base_url");
        String urlSetting = urlFromVariable ? prefix + "_BASE_URL" : entryName + ".base_url";
        String base =
                urlFromVariable ? variables.apply(urlSetting).orElse(api.officialUrl()) : Json.text(entry, "base_url");
        URI url = url(base.strip(), api.path(), urlSetting);
        boolean official =
                url.getHost().equalsIgnoreCase(URI.create(api.officialUrl()).getHost());

        boolean keyNamed = entry.has("api_key_variable");
        String keyVariable = keyNamed ? namedVariable(entry, entryName) : builtIn ? prefix + "_API_KEY" : null;
        String keySetting = keyVariable == null ? entryName + ".api_key_variable" : keyVariable;
        String key = keyVariable == null ? null : key(keyVariable);
        if (key == null && (keyNamed || official)) {
            throw mistake(model + " needs a key: set " + keySetting);
        }

        ObjectNode tuning = Json.object();
        ObjectNode extraBody = Json.object();
        for (JsonNode layer : List.of(entry, entry.path("models").path(model.name()))) {
            layer.forEachEntry(tuning::set);
            layer.path("extra_body").forEachEntry(extraBody::set);
        }
        long window = tuning.path("context_window").asLong(usualWindow(api, model));
        long output = tuning.path("max_output_tokens")
                .asLong(window == 0 ? OUTPUT_TOKENS : Math.min(OUTPUT_TOKENS, window / 4));
        if (window != 0 && output >= window) {
            throw mistake(entryName + ": max_output_tokens must be less than the context_window of " + window);
        }
        return new Endpoint(
                model,
                url,
                official,
                new Proxies(variables).toReach(url),
                key,
                urlSetting,
                keySetting,
                window,
                output,
                tuning.has("max_output_tokens"),
                Duration.ofMillis(tuning.path("idle_timeout_ms").asLong(IDLE_TIMEOUT_MS)),
                tuning.path("stream").asBoolean(true),
                extraBody);
    }

    private static long usualWindow(Api api, ModelName model) {
        if (api instanceof MessagesApi || model.name().contains("claude")) {
            return 200_000;
        }
        return model.name().contains("gpt-5") ? 272_000 : 128_000;
    }

    /** No mistake repeats the value, which may be a key that was put in the wrong place. */
    private static String namedVariable(JsonNode entry, String entryName) {
        String name = Json.text(entry, "api_key_variable");
        if (!name.matches("[A-Z_][A-Z0-9_]*")) {
            throw mistake(entryName + ".api_key_variable takes the name of a variable in capitals, not the key itself");
        }
        return name;
    }

    private @Nullable String key(String variable) {
        String key = variables.apply(variable).orElse("").strip();
        if (!key.chars().allMatch(character -> character > ' ' && character <= '~')) {
            throw mistake(variable + " has a space, a line end or a non-ASCII letter inside it; copy the key again");
        }
        return key.isEmpty() ? null : key;
    }

    private static URI url(String base, String path, String setting) {
        URI url;
        try {
            url = new URI(base.replaceFirst("/*(\\?|$)", path + "$1"));
        } catch (URISyntaxException e) {
            url = URI.create("");
        }
        boolean web = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
        if (!web || url.getHost() == null || url.getPort() > 0xFFFF || url.getUserInfo() != null) {
            throw mistake("set " + setting + " to an address that begins with http:// or https:// and has no password");
        }
        return url;
    }

    private static AirException mistake(String message) {
        return new AirException(ErrorKinds.CONFIGURATION, message);
    }
}
