package air.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.cli.context.Context;
import air.host.events.Envelopes;
import air.host.json.Json;
import air.host.project.Disk;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A JSON value on the command line: the text itself, {@code @FILE}, or a dash for standard input. */
final class JsonArgument {
    static final String LABEL = "JSON|@FILE|-";

    private JsonArgument() {}

    static JsonNode read(Context context, String option, String typed) {
        boolean inline = !typed.equals("-") && !typed.startsWith("@");
        try (InputStream in =
                inline ? new ByteArrayInputStream(typed.getBytes(UTF_8)) : context.open(typed.replaceFirst("^@", ""))) {
            byte[] bytes = in.readNBytes(Envelopes.MAX_BYTES + 1);
            if (bytes.length > Envelopes.MAX_BYTES) {
                throw new AirException(ErrorKinds.USAGE, option + " is larger than the limit of 16 MiB");
            }
            JsonNode value = Json.parse(bytes);
            if (value.isMissingNode()) {
                throw new AirException(ErrorKinds.USAGE, option + " is empty; it takes JSON, such as {}");
            }
            return value;
        } catch (Json.MalformedJson e) {
            throw new AirException(ErrorKinds.USAGE, option + " is not JSON: " + e.located());
        } catch (IOException e) {
            throw Disk.failure("read " + typed, e);
        }
    }
}
