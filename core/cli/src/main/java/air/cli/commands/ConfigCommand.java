package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.terminal.Listing;
import air.host.configuration.Configuration;
import air.host.json.Json;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code air config}. */
@Command(
        description = "Show the settings that hold, and where each was set.",
        footer = {"", "Example: air config cpp --set cpp.jobs=4"})
public final class ConfigCommand implements Callable<Exit> {

    private final Context context;

    @Parameters(paramLabel = "SECTION", arity = "0..1", description = "A plugin's id; by default all.")
    private @Nullable String section;

    public ConfigCommand(Context context) {
        this.context = context;
    }

    @Override
    public Exit call() {
        Configuration configuration = context.host().configuration();
        ArrayNode json = Json.array();
        ArrayNode rows = Json.array();
        var faults = new LinkedHashSet<String>();
        for (String name : section == null ? configuration.sectionNames() : Set.of(section)) {
            for (Configuration.Setting setting : settingsOf(configuration, name, faults)) {
                ObjectNode row = Json.object().put("key", setting.key()).put("origin", setting.origin());
                json.add(row.deepCopy().set("value", setting.value()));
                rows.add(row.put("value", Json.write(setting.value())));
            }
        }
        if (faults.isEmpty() || !rows.isEmpty()) {
            context.console().result(json, Listing.of(rows, "Nothing is set.", "key", "value", "origin"));
        }
        if (!faults.isEmpty()) {
            throw new AirException(ErrorKinds.CONFIGURATION, String.join("\n", faults));
        }
        return Exit.DONE;
    }

    /** A fault in one section does not hide the others. */
    private static List<Configuration.Setting> settingsOf(
            Configuration configuration, String name, Set<String> faults) {
        try {
            return configuration.settings(name);
        } catch (AirException e) {
            if (!e.error().kind().equals(ErrorKinds.CONFIGURATION)) {
                throw e;
            }
            faults.add(e.getMessage());
            return List.of();
        }
    }
}
