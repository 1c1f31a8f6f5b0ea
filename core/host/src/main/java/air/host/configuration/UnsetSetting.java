package air.host.configuration;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.file.Path;
import java.util.List;

/** A section lacks keys that its schema requires. Unlike a wrong value, that needs no slip of the user's. */
public final class UnsetSetting extends AirException {

    UnsetSetting(List<String> keys, Path homeFile, Path projectFile) {
        super(
                ErrorKinds.CONFIGURATION,
                "%s must be set: in %s, in %s, or with --set %s=VALUE"
                        .formatted(String.join(" and ", keys), homeFile, projectFile, keys.get(0)));
    }
}
