package air.host.manifests;

import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.Violation;
import air.spi.Mistake;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a manifest with the schema files beside it, and reports all of its mistakes at once. */
public final class ManifestReader {

    public static final List<String> FILE_NAMES = List.of("capability.yaml", "capability.json");

    /** The name that authors give a manifest by mistake. */
    public static final String MISNAMED = "capability.yml";

    public static final String RENAME = "rename " + MISNAMED + " to capability.yaml";

    private static final int SPI_MAJOR = 1;
    private static final int SPI_MINOR = 0;

    private final Folder folder;
    private final Map<String, SourceFile> files = new LinkedHashMap<>();
    private final SchemaRules schemaRules = new SchemaRules();

    /** The files of a jar or a folder. */
    public interface Folder {
        Optional<InputStream> open(String name) throws IOException;

        default boolean hasFolder(String name) {
            return false;
        }
    }

    private ManifestReader(Folder folder) {
        this.folder = folder;
    }

    /** The published schema of a manifest. */
    public static JsonSchema schema() {
        return JsonSchema.resource(ManifestReader.class, "capability.schema.json");
    }

    /**
     * The manifest, with each schema in place of its file's name. {@link Manifest#from} takes it.
     *
     * @throws InvalidManifest if it has mistakes
     */
    public static JsonNode read(Folder folder) throws IOException {
        var reader = new ManifestReader(folder);
        SourceFile file = reader.manifest();
        reader.check(file);
        return reader.result(file);
    }

    /**
     * As {@link #read}, for the author or installer of a third party's plugin: it also finds the names that would not
     * be admitted and the scripts that could not run.
     *
     * @param name the manifest's, if it may be an unusual one
     */
    public static JsonNode review(Folder folder, @Nullable String name, Set<String> reserved) throws IOException {
        var reader = new ManifestReader(folder);
        SourceFile file = name == null ? reader.manifest() : reader.file(name).orElseThrow(() -> missing(name));
        reader.check(file);
        if (file.root().isPresent()) {
            Spot manifest = file.root().get();
            new ThirdPartyNames(manifest.get("id").text(), reserved).check(manifest);
            // The files of a plugin with code come together only in its jar.
            if (name == null || !manifest.get("entry").exists()) {
                new ScriptRules(manifest, folder).check();
            }
        }
        return reader.result(file);
    }

    /** Places a fault that was found in a valid manifest from outside, at the name that it speaks of. */
    public static Mistake locate(Folder folder, String fault) throws IOException {
        SourceFile file = new ManifestReader(folder).manifest();
        Spot manifest = file.root().orElseThrow();
        String words = " " + fault + " ";
        Stream<Spot> declared = Stream.of("commands", "tables", "tools")
                .flatMap(section -> manifest.get(section).items().stream())
                .map(item -> item.get("name"));
        Stream.of(
                        manifest.get("depends_on").keys().stream()
                                .filter(id -> words.contains(" " + id + " "))
                                .map(manifest.get("depends_on")::get),
                        Stream.concat(declared, manifest.get("namespaces").items().stream())
                                .filter(name -> words.contains(" " + name.text() + " ")),
                        Stream.of(manifest.get("entry"))
                                .filter(entry -> words.contains(" entry ") || words.contains(" cannot start: ")))
                .flatMap(spots -> spots)
                .findFirst()
                .orElse(manifest.get("id"))
                .report(fault);
        return file.mistakes().get(0);
    }

    private SourceFile manifest() throws IOException {
        for (String name : FILE_NAMES) {
            Optional<SourceFile> found = file(name);
            if (found.isPresent()) {
                return found.get();
            }
        }
        throw missing(String.join(" or ", FILE_NAMES) + " at its root"
                + (file(MISNAMED).isPresent() ? "; " + RENAME : ""));
    }

    private void check(SourceFile file) throws IOException {
        if (file.root().isPresent() && isForThisSpi(file.root().get().get("spi"))) {
            Spot manifest = file.root().get();
            new Shape(schema()).check(manifest);
            resolveSchemas(manifest);
            new ManifestRules(manifest).check();
        }
    }

    /** Another SPI's manifest may have keys that this one does not know, so nothing else is said of it. */
    private static boolean isForThisSpi(Spot spi) {
        Matcher version = Pattern.compile("(\\d{1,9})\\.(\\d{1,9})").matcher(spi.text());
        if (version.matches()
                && (Integer.parseInt(version.group(1)) != SPI_MAJOR
                        || Integer.parseInt(version.group(2)) > SPI_MINOR)) {
            spi.report("it needs SPI %s, and this Air offers %d.%d".formatted(spi.text(), SPI_MAJOR, SPI_MINOR));
            return false;
        }
        return true;
    }

    private JsonNode result(SourceFile file) {
        List<Mistake> mistakes = files.values().stream()
                .flatMap(each -> each.mistakes().stream())
                .toList();
        if (!mistakes.isEmpty()) {
            throw new InvalidManifest(mistakes);
        }
        return file.root().orElseThrow().node();
    }

    private void resolveSchemas(Spot manifest) throws IOException {
        resolveSchema(manifest, "config_schema");
        for (Spot event : manifest.get("events").items()) {
            resolveSchema(event, "schema");
        }
        for (String section : List.of("tools", "commands")) {
            for (Spot callable : manifest.get(section).items()) {
                resolveSchema(callable, "input_schema");
                resolveSchema(callable, "output_schema");
            }
        }
    }

    /** Even a faulty schema is put in its place, for the names of its properties. A list of them becomes one. */
    private void resolveSchema(Spot holder, String key) throws IOException {
        Spot declared = holder.get(key);
        ObjectNode whole = Json.object();
        for (Spot part : declared.itemsOrSelf()) {
            if (declared.node().isArray() && !part.isText() && !part.node().isObject()) {
                part.report(part.name() + " must be a schema, or the name of its file");
            }
            Optional<Spot> schema = part.isText() ? schemaFile(part) : Optional.of(part);
            if (schema.isPresent() && schema.get().node().isObject()) {
                JsonNode checked =
                        schemaRules.check(schema.get(), key).orElse(schema.get().node());
                ((ObjectNode) holder.node()).set(key, overlay(whole, checked));
            }
        }
    }

    private static ObjectNode overlay(ObjectNode base, JsonNode more) {
        more.forEachEntry((key, value) -> base.set(
                key,
                value.isObject() && base.get(key) instanceof ObjectNode both
                        ? overlay(both, value)
                        : value.deepCopy()));
        return base;
    }

    private Optional<Spot> schemaFile(Spot name) throws IOException {
        Optional<SourceFile> file = name.text().contains("\0") ? Optional.empty() : file(name.text());
        if (file.isEmpty()) {
            name.report("the file " + Violation.abbreviate(name.text()) + " is missing beside the manifest");
        }
        Optional<Spot> schema = file.flatMap(SourceFile::root);
        schema.filter(root -> !root.node().isObject())
                .ifPresent(root -> root.report("a schema must be keys with values, such as {\"type\": \"object\"}"));
        return schema;
    }

    private Optional<SourceFile> file(String name) throws IOException {
        Optional<InputStream> content = files.containsKey(name) ? Optional.empty() : folder.open(name);
        if (content.isPresent()) {
            try (InputStream in = content.get()) {
                files.put(name, new SourceFile(name, in));
            }
        }
        return Optional.ofNullable(files.get(name));
    }

    private static AirException missing(String name) {
        return new AirException(ErrorKinds.PLUGIN, "there is no " + name);
    }
}
