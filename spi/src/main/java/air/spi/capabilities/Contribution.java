package air.spi.capabilities;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;

/** What one manifest holds under {@code contributes} for one extension point. */
public interface Contribution {

    /** The id of the capability that offers it. */
    String capabilityId();

    /** The data, as the manifest has it. */
    JsonNode data();

    /** The folder with the files beside the manifest, which the data may name. Never write there. */
    Path folder();
}
