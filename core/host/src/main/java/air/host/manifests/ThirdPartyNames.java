package air.host.manifests;

import air.host.events.RegisteredType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The rules for the names of a plugin that is no part of Air.
 *
 * @param reserved the ids, namespaces and first words of tools and extensions that only built-in plugins may use
 */
public record ThirdPartyNames(String id, Set<String> reserved) {

    public List<String> faultsOf(Manifest manifest) {
        var faults = new ArrayList<String>();
        for (String prefix : manifest.prefixes()) {
            ofPrefix(prefix).ifPresent(faults::add);
        }
        for (CommandDeclaration command : manifest.commands()) {
            ofCommand(command.name()).ifPresent(faults::add);
        }
        for (TableDeclaration table : manifest.tables()) {
            ofTable(table.definition().name()).ifPresent(faults::add);
        }
        for (DatabaseDeclaration database : manifest.databases()) {
            ofDatabase(database.name()).ifPresent(faults::add);
        }
        manifest.extensions()
                .values()
                .forEach(names -> names.forEach(name -> ofExtension(name).ifPresent(faults::add)));
        return faults;
    }

    /** Reports each fault where it stands, whatever else is wrong with the manifest. */
    void check(Spot manifest) {
        report(List.of(manifest.get("id")), this::ofPrefix);
        report(manifest.get("namespaces").items(), this::ofOtherPrefix);
        report(
                namesIn(manifest, "tools"),
                name -> name.contains(".") ? ofOtherPrefix(RegisteredType.namespaceOf(name)) : Optional.empty());
        manifest.get("tool_sources")
                .items()
                .forEach(source -> report(List.of(source.get("prefix")), this::ofOtherPrefix));
        Spot extensions = manifest.get("extensions");
        extensions.keys().forEach(point -> report(extensions.get(point).items(), this::ofExtension));
        if (manifest.get("id").isText()) {
            report(namesIn(manifest, "commands"), this::ofCommand);
            report(namesIn(manifest, "tables"), this::ofTable);
            report(namesIn(manifest, "databases"), this::ofDatabase);
        }
    }

    private Optional<String> ofPrefix(String name) {
        return reserved.contains(name)
                ? Optional.of("the name " + name + " is reserved for Air itself")
                : Optional.empty();
    }

    /** A reserved id is one mistake, however many names follow from it. */
    private Optional<String> ofOtherPrefix(String name) {
        return name.equals(id) ? Optional.empty() : ofPrefix(name);
    }

    private Optional<String> ofExtension(String name) {
        return ofOtherPrefix(name.split("\\.", 2)[0]);
    }

    private Optional<String> ofCommand(String name) {
        return name.equals(id) || name.startsWith(id + " ")
                ? Optional.empty()
                : Optional.of("the command " + name + " must begin with " + id);
    }

    private Optional<String> ofTable(String name) {
        String prefix = id.replace('-', '_') + "_";
        return name.startsWith(prefix)
                ? Optional.empty()
                : Optional.of("the table " + name + " must begin with " + prefix);
    }

    /** No id has a dot, so two plugins cannot name one file. */
    private Optional<String> ofDatabase(String name) {
        return name.startsWith(id + ".")
                ? Optional.empty()
                : Optional.of("the database " + name + " must begin with " + id + ".");
    }

    private static List<Spot> namesIn(Spot manifest, String section) {
        return manifest.get(section).items().stream()
                .map(item -> item.get("name"))
                .toList();
    }

    private static void report(List<Spot> names, Function<String, Optional<String>> rule) {
        names.stream()
                .filter(Spot::isText)
                .forEach(name -> rule.apply(name.text()).ifPresent(name::report));
    }
}
