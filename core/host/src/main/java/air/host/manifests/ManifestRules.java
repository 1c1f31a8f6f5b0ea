package air.host.manifests;

import air.host.events.RegisteredType;
import air.host.json.Json;
import air.host.json.Spelling;
import air.host.json.Violation;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.pf4j.DefaultVersionManager;

/** The rules that hold between the parts of one manifest, which its schema cannot state. */
record ManifestRules(Spot manifest) {

    void check() {
        checkVersion();
        checkRanges();
        all("programs").forEach(program -> program.get("check").texts().forEach(ManifestRules::checkWordOfCheck));
        unique(
                "event type",
                "events",
                "type",
                event -> " version " + event.get("version").node().asInt(1));
        unique("table", "tables", "name", table -> "");
        unique("database", "databases", "name", database -> "");
        unique("subscription", "subscriptions", "name", subscription -> "");
        unique("tool", "tools", "name", tool -> "");
        unique("tool source", "tool_sources", "prefix", source -> "");
        unique("verifier", "verifiers", "tool", verifier -> "");
        unique("command", "commands", "name", command -> "");
        checkCommandGroups();
        all("events").forEach(this::checkEvent);
        all("tables").forEach(this::checkTable);
        all("subscriptions").forEach(this::checkSubscription);
        all("tool_sources").forEach(source -> checkSetting(source.get("when_set")));
        new ToolRules(manifest).check();
        if (!manifest.get("entry").exists()) {
            checkNothingNeedsCode();
        }
    }

    private void checkRanges() {
        Spot dependencies = manifest.get("depends_on");
        Stream.concat(
                        dependencies.keys().stream().map(dependencies::get),
                        all("programs").stream().map(program -> program.get("version")))
                .filter(range -> range.isText() && (range.text().isBlank() || !canCompare("1.0.0", range.text())))
                .forEach(range -> range.report("\"" + Violation.abbreviate(range.text())
                        + "\" is no version range; write one such as \">=3.20\" or \">=1.2.0 & <2.0.0\""));
    }

    /** The schema's pattern lets some through that no range could be held against, such as 1.0.0-a..b. */
    private void checkVersion() {
        Spot version = manifest.get("version");
        String pattern = ManifestReader.schema()
                .document()
                .at("/properties/version/pattern")
                .asText();
        if (version.text().matches(pattern) && !canCompare(version.text(), ">=0.0.0")) {
            version.report("\"" + Violation.abbreviate(version.text())
                    + "\" is no semantic version; write one such as 1.0.0 or 1.0.0-rc.1");
        }
    }

    private static void checkWordOfCheck(Spot word) {
        CommandTemplate.placeholdersIn(word.text()).stream()
                .filter(name -> !name.equals(CommandTemplate.CAPABILITY_DIR))
                .forEach(name -> word.report(
                        "{{" + name + "}} has no value in a program's check, where only {{capability_dir}} may stand"));
    }

    private static boolean canCompare(String version, String range) {
        try {
            new DefaultVersionManager().checkVersionConstraint(version, range);
            return true;
        } catch (RuntimeException | StackOverflowError e) {
            return false;
        }
    }

    private void checkCommandGroups() {
        Spot groups = manifest.get("command_groups");
        groups.keys().stream()
                .filter(words -> all("commands").stream()
                        .noneMatch(command -> command.get("name").text().startsWith(words + " ")))
                .forEach(words -> groups.get(words).reportKey("no command begins with " + words + " and goes on"));
    }

    private void checkEvent(Spot event) {
        Spot type = event.get("type");
        Spot listed = manifest.get("namespaces");
        List<String> namespaces = (listed.exists() ? listed.texts() : List.of(manifest.get("id")))
                .stream().map(Spot::text).toList();
        if (type.text().contains(".") && !namespaces.contains("")) {
            String namespace = RegisteredType.namespaceOf(type.text());
            if (!namespaces.contains(namespace)) {
                type.report("the event type " + type.text() + " is outside its namespaces " + namespaces
                        + Spelling.hint(namespace, namespaces));
            }
        }
        Spot intent = event.get("intent");
        if (intent.exists()) {
            requireDurable(type, "an intent");
            intent.get("closed_by")
                    .texts()
                    .forEach(outcome -> requireDurable(outcome, "the outcome of " + type.text()));
            if (event.get("schema").node().isObject()) {
                Spot key = intent.get("key");
                key.requireAmong(
                        Json.texts(event.node().at("/schema/required")),
                        "the schema of " + type.text() + " must require its intent's key, " + key.text());
            }
        }
    }

    private void checkSubscription(Spot subscription) {
        subscription.get("events").items().forEach(selector -> checkSetting(selector.get("at_least")));
    }

    private void checkSetting(Spot key) {
        Spot settings = manifest.get("config_schema");
        if (key.isText() && (settings.node().isObject() || !settings.exists())) {
            key.requireAmong(settings.get("properties").keys(), "config_schema has no property " + key.text());
        }
    }

    private void checkTable(Spot table) {
        String name = table.get("name").text();
        table.get("projected_from").texts().forEach(type -> requireDurable(type, "projected into " + name));
        List<String> columns = table.get("columns").keys();
        table.get("indexes")
                .texts()
                .forEach(index -> index.requireAmong(columns, name + " has no column " + index.text()));
        Spot references = table.get("references");
        references.keys().stream()
                .filter(column -> !columns.contains(column))
                .forEach(column -> references
                        .get(column)
                        .reportKey(name + " has no column " + column + Spelling.hint(column, columns)));
    }

    private void checkNothingNeedsCode() {
        requireEach("tools", "command");
        requireEach("commands", "tool", "chain");
        Stream.concat(
                        Stream.of(
                                        "tables",
                                        "databases",
                                        "subscriptions",
                                        "tool_sources",
                                        "health_checks",
                                        "hooks",
                                        "extensions")
                                .map(manifest::get),
                        all("events").stream().map(event -> event.get("intent")))
                .filter(part -> !part.node().isEmpty())
                .forEach(
                        part -> part.report(part.name() + " would need an entry class, which only a plugin's jar has"));
    }

    private void requireEach(String section, String... keys) {
        all(section).stream()
                .filter(item -> item.node().isObject()
                        && Stream.of(keys).noneMatch(key -> item.get(key).exists()))
                .forEach(item -> item.report("%s has no %s, so it would need an entry class to serve it"
                        .formatted(item.node().path("name").asText(item.name()), String.join(" or ", keys))));
    }

    /** A type whose persistence is itself a mistake gets the benefit of the doubt. */
    private void requireDurable(Spot type, String use) {
        type.requireAmong(
                all("events").stream()
                        .filter(event -> !event.get("persistence").text().equals("ephemeral"))
                        .map(event -> event.get("type").text())
                        .toList(),
                type.text() + " is " + use + ", so it must be one of this manifest's durable event types");
    }

    private void unique(String kind, String section, String key, Function<Spot, String> qualifier) {
        var seen = new HashSet<String>();
        for (Spot item : all(section)) {
            String name = item.get(key).text() + qualifier.apply(item);
            if (item.get(key).isText() && !seen.add(name)) {
                item.get(key).report("the " + kind + " " + name + " stands twice");
            }
        }
    }

    private List<Spot> all(String section) {
        return manifest.get(section).items();
    }
}
