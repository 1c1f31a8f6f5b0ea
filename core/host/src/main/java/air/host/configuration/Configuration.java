package air.host.configuration;

import static java.util.Objects.requireNonNull;

import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.Lazy;
import air.host.json.Spelling;
import air.host.json.Violation;
import air.host.manifests.SettingsFile;
import air.host.project.Disk;
import air.host.trust.Trust;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of the home, the project, the checkout, the environment and the command line. A later one wins, key by
 * key. Each plugin has the section that is named for its id.
 */
public final class Configuration {

    private static final String FILE = "config.yaml";

    private final Trust trust;
    private final Overrides overrides;
    private final Supplier<Map<String, JsonSchema>> schemas;
    private final Consumer<String> notices;
    private final Set<String> noticed = ConcurrentHashMap.newKeySet();
    private final Supplier<List<Layer>> files = Lazy.of(this::readFiles);
    private final Map<String, ObjectNode> merged = new ConcurrentHashMap<>();

    /**
     * A key, with the value that holds.
     *
     * @param value a missing node if there is none
     * @param origin where it was set; null if nobody has
     */
    public record Setting(
            String key, JsonNode value, @Nullable String origin, String description) {}

    /** Takes the schemas by the names of all sections that there are, and reads nothing until it is needed. */
    public Configuration(
            Trust trust, Overrides overrides, Supplier<Map<String, JsonSchema>> schemas, Consumer<String> notices) {
        this.trust = trust;
        this.overrides = overrides;
        this.schemas = Lazy.of(schemas);
        this.notices = notices;
    }

    /** One section, merged and checked, with its schema's defaults. */
    public ObjectNode section(String name) {
        return merged.computeIfAbsent(name, key -> merge(key, List.of())).deepCopy();
    }

    /** As {@link #section(String)}, with a request's own settings over all others. */
    public ObjectNode section(String name, @Nullable JsonNode own) {
        return own == null ? section(name) : merge(name, List.of(new Layer("the given settings", own)));
    }

    public Set<String> sectionNames() {
        return schemas.get().keySet();
    }

    /** Each text that any layer has under a key at any depth of a section, whether or not the section is valid. */
    public List<String> textsUnder(String name, String key) {
        return layersOf(name).stream()
                .flatMap(layer -> layer.content().findValuesAsText(key).stream())
                .toList();
    }

    /** The keys of a section that its schema declares or somebody has set, fit to be shown: without secrets. */
    public List<Setting> settings(String name) {
        ObjectNode section = Secrets.maskIn(section(name));
        JsonNode schema = requireNonNull(schemas.get().get(name)).document();
        var origins = new HashMap<String, String>();
        layersOf(name).forEach(layer -> layer.content().forEachEntry((key, value) -> origins.put(key, layer.origin())));
        return Stream.concat(schema.path("properties").propertyStream(), section.propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .sorted()
                .map(key ->
                        new Setting(name + "." + key, section.path(key), origins.get(key), descriptionOf(key, schema)))
                .toList();
    }

    /** A sentence for each file that looks like one of settings or rules, and is not read. */
    public List<String> misplacedFiles() {
        return MisplacedFiles.of(trust.home(), trust.project());
    }

    /** A setting that no section reads. It may be meant for a plugin that is installed elsewhere. */
    public record Stray(String message, boolean misspelt) {}

    public List<Stray> strays() {
        var strays = new ArrayList<Stray>();
        misplacedFiles().forEach(message -> strays.add(new Stray(message, true)));
        files.get().forEach(file -> strays.addAll(straysOf(file)));
        overrides
                .unreadVariables(schemas.get())
                .forEach(name -> strays.add(new Stray("no setting has the variable " + name, true)));
        return strays;
    }

    /** Refuses an option that sets something which does not exist, or to a value which it cannot have. */
    public void checkOptions() {
        overrides.sectionsOfOptions().forEach(this::section);
    }

    private ObjectNode merge(String name, List<Layer> further) {
        JsonSchema schema = schemas.get().get(name);
        if (schema == null) {
            throw new AirException(ErrorKinds.USAGE, unknown(name));
        }
        ObjectNode section = Json.object();
        for (Layer layer :
                Stream.concat(layersOf(name).stream(), further.stream()).toList()) {
            // Each is checked alone, so that the error can name it; another may have the required keys.
            List<Violation> violations = schema.check(layer.content(), name).stream()
                    .filter(violation -> !violation.rule().equals("required"))
                    .toList();
            if (!violations.isEmpty() && layer.file() != null) {
                throw layer.file().refusal("/" + name, schema, violations);
            }
            refuse(layer.origin(), violations);
            if (!layer.content().isObject()) {
                throw new AirException(
                        ErrorKinds.CONFIGURATION, layer.origin() + ": " + name + " must hold keys with values");
            }
            overlay(section, layer.content());
        }
        schema.fillDefaults(section);
        if (schema.document().findValue("required") != null) {
            List<Violation> violations = schema.check(section, name);
            List<String> unset = violations.stream()
                    .filter(violation -> violation.rule().equals("required") && violation.key() != null)
                    .map(violation -> violation.path() + "." + violation.key())
                    .toList();
            if (!unset.isEmpty()) {
                throw new UnsetSetting(
                        unset,
                        trust.home().root().resolve(FILE),
                        trust.project().shared().resolve(FILE));
            }
            refuse(FILE, violations);
        }
        return section;
    }

    private List<Layer> layersOf(String name) {
        JsonNode schema = requireNonNull(schemas.get().get(name), name).document();
        var layers = new ArrayList<Layer>();
        for (Layer file : files.get()) {
            JsonNode section = file.content().path(name).deepCopy();
            if (!section.isMissingNode() && !section.isNull()) {
                if (!file.trusted()) {
                    GuardedKeys.remove(section, schema, name)
                            .forEach(key -> notice(file.origin() + " sets " + key + ", which waits for `air trust`"));
                }
                layers.add(new Layer(file.origin(), section, true, file.file()));
            }
        }
        layers.addAll(overrides.layersOf(name, schema));
        return layers;
    }

    private List<Layer> readFiles() {
        var layers = new ArrayList<Layer>();
        Path own = trust.home().root().resolve(FILE);
        if (Files.exists(own)) {
            layers.add(read(own, own, true));
        }
        for (Path file : List.of(
                trust.project().shared().resolve(FILE), trust.project().local().resolve(FILE))) {
            if (Files.exists(file)) {
                Optional<Path> copy = trust.copyOf(file);
                layers.add(read(copy.orElse(file), file, copy.isPresent()));
            }
        }
        layers.forEach(
                layer -> straysOf(layer).stream().filter(Stray::misspelt).forEach(stray -> notice(stray.message())));
        return layers;
    }

    private List<Stray> straysOf(Layer file) {
        return file.content()
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !sectionNames().contains(name))
                .map(name -> new Stray(
                        file.origin() + ": " + unknown(name),
                        Spelling.nearest(name, sectionNames()).isPresent()))
                .toList();
    }

    private String unknown(String name) {
        return "no available plugin has the section " + Violation.abbreviate(name)
                + Spelling.nearest(name, sectionNames())
                        .map(near -> "; did you mean " + near + "?")
                        .orElse("");
    }

    private void notice(String message) {
        if (noticed.add(message)) {
            notices.accept(message);
        }
    }

    private static String descriptionOf(String key, JsonNode schema) {
        JsonNode property = schema.path("properties").path(key);
        String reference = property.path("$ref").asText();
        JsonNode described = reference.startsWith("#/") && !property.has("description")
                ? schema.at(reference.substring(1))
                : property;
        return described.path("description").asText("").strip();
    }

    private static void refuse(String origin, List<Violation> violations) {
        if (!violations.isEmpty()) {
            throw new AirException(ErrorKinds.CONFIGURATION, origin + ": " + Violation.describe(violations));
        }
    }

    private static void overlay(ObjectNode into, JsonNode from) {
        for (var entry : from.properties()) {
            if (into.get(entry.getKey()) instanceof ObjectNode nested
                    && entry.getValue().isObject()) {
                overlay(nested, entry.getValue());
            } else {
                into.set(entry.getKey(), entry.getValue().deepCopy());
            }
        }
    }

    private static Layer read(Path file, Path name, boolean trusted) {
        JsonNode content = Disk.readDocument(file).orElseGet(Json::object);
        if (!content.isObject() && !content.isMissingNode() && !content.isNull()) {
            throw new AirException(ErrorKinds.CONFIGURATION, name + " must hold sections, such as \"verify:\"");
        }
        return new Layer(name.toString(), content, trusted, new SettingsFile(name, file));
    }
}
