package air.cli.commands;

import static java.util.Objects.requireNonNullElse;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.terminal.Listing;
import air.host.configuration.Configuration;
import air.host.configuration.Configuration.Setting;
import air.host.json.Json;
import air.host.json.Spelling;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code air config}. */
@Command(
        description = "Show the settings that hold, and where each was set.",
        footer = {"", "Example: air config cpp --all"})
public final class ConfigCommand implements Callable<Exit> {

    private final Context context;

    @Parameters(
            paramLabel = "SECTION[.KEY]",
            arity = "0..1",
            description = "A plugin's id, or one key; by default all.")
    private @Nullable String wanted;

    @Option(names = "--all", description = "Also the keys that nobody has set, with defaults and descriptions.")
    private boolean all;

    public ConfigCommand(Context context) {
        this.context = context;
    }

    @Override
    public Exit call() {
        Configuration configuration = context.host().configuration();
        configuration.misplacedFiles().forEach(context.console()::warn);
        List<String> words = wanted == null ? List.of() : List.of(wanted.split("\\.", -1));
        boolean described = all || words.size() > 1;
        var faults = new LinkedHashSet<String>();
        var settings = new ArrayList<Setting>();
        for (String name : words.isEmpty() ? configuration.sectionNames() : Set.of(words.get(0))) {
            settings.addAll(settingsOf(configuration, name, faults));
        }
        List<Setting> shown = words.size() > 1 && faults.isEmpty()
                ? List.of(one(settings, words))
                : settings.stream()
                        .filter(setting -> all || setting.origin() != null)
                        .toList();
        if (faults.isEmpty() || !shown.isEmpty()) {
            print(shown, described);
        }
        if (!faults.isEmpty()) {
            throw new AirException(ErrorKinds.CONFIGURATION, String.join("\n", faults));
        }
        return Exit.DONE;
    }

    private void print(List<Setting> settings, boolean described) {
        ArrayNode json = Json.array();
        ArrayNode rows = Json.array();
        for (Setting setting : settings) {
            ObjectNode entry = json.addObject().put("key", setting.key());
            if (!setting.value().isMissingNode()) {
                entry.put("origin", requireNonNullElse(setting.origin(), "default"))
                        .set("value", setting.value());
            }
            if (described) {
                entry.put("description", setting.description());
            }
            rows.add(entry.deepCopy().put("value", entry.has("value") ? Json.write(setting.value()) : ""));
        }
        String whenEmpty = all
                ? "There are no settings."
                : "Nothing is set. `air config %s--all` lists what can be."
                        .formatted(wanted == null ? "" : wanted + " ");
        context.console().result(json, Listing.of(rows, whenEmpty, "key", "value", "origin", "description"));
    }

    /** The setting that a section and a key name. Further words lead into its value. */
    private static Setting one(List<Setting> settings, List<String> words) {
        String section = words.get(0);
        List<String> keys = settings.stream()
                .map(setting -> setting.key().substring(section.length() + 1))
                .toList();
        if (!keys.contains(words.get(1))) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "the section %s has no key %s%s"
                            .formatted(
                                    section,
                                    words.get(1),
                                    Spelling.nearest(words.get(1), keys)
                                            .map(near -> "; did you mean " + near + "?")
                                            .orElse("; see `air config " + section + " --all`")));
        }
        Setting setting = settings.get(keys.indexOf(words.get(1)));
        JsonNode value = setting.value();
        for (String word : words.subList(2, words.size())) {
            value = value.path(word);
        }
        return new Setting(String.join(".", words), value, setting.origin(), setting.description());
    }

    /** A fault in one section does not hide the others. */
    private static List<Setting> settingsOf(Configuration configuration, String name, Set<String> faults) {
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
