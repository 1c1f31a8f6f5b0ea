package air.cli.commands;

import air.host.json.Json;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Mandate;
import air.spi.tools.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that make a call as a worker would make it. */
final class MandateOptions {

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            description = "As main_direct, executor, debugger, reviewer or system.")
    private String role = Json.word(Role.MAIN_DIRECT);

    @Option(names = "--allowed-path", paramLabel = "GLOB", description = "For a task that may only write there.")
    private List<String> allowed = new ArrayList<>();

    @Option(names = "--denied-path", paramLabel = "GLOB", description = "For a task that may not read or write there.")
    private List<String> denied = new ArrayList<>();

    Mandate toMandate() {
        List<String> roles = Stream.of(Role.values()).map(Json::word).toList();
        if (!roles.contains(role)) {
            throw new AirException(
                    ErrorKinds.USAGE, "there is no role " + role + "; choose one of " + String.join(", ", roles));
        }
        return Mandate.of(Json.constant(Role.class, role)).allowing(allowed).denying(denied);
    }
}
