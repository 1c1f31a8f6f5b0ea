package air.engine.api;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;

/**
 * A model, as users name it.
 *
 * @param provider the part before the first slash
 * @param name the provider's own name for it, which may have slashes too
 */
public record ModelName(String provider, String name) {

    /** Reads {@code PROVIDER/NAME}, or throws an error for the user. */
    public static ModelName parse(String text) {
        int slash = text.indexOf('/');
        if (slash < 1 || slash == text.length() - 1) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "a model is named PROVIDER/NAME, such as anthropic/NAME or openai/NAME, not " + text);
        }
        return new ModelName(text.substring(0, slash), text.substring(slash + 1));
    }

    @Override
    public String toString() {
        return provider + "/" + name;
    }
}
