package air.engine.chains;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import air.engine.api.RunSpec;
import air.engine.api.StepTool;
import air.spi.Document;
import air.spi.Mistake;
import air.spi.Request;
import air.spi.capabilities.InstalledCapability;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The chains that can be named: the project's, then those of installed capabilities, then Air's own. */
public record Library(Request request) {

    private static final Pattern FILE_NAME = Pattern.compile("(.+)\\.(ya?ml|json)");

    /**
     * A chain's file.
     *
     * @param plugin the id of the capability that contributes it, if one does
     * @param file the one to read, which for the project's is the trusted copy if there is one
     */
    public record Entry(String name, @Nullable String plugin, Path file, boolean trusted) {}

    /** Of those with one name, the one that wins comes first. */
    public List<Entry> entries() {
        var entries = new ArrayList<Entry>();
        projectFiles().forEach(file -> entries.add(fromProject(file)));
        Set<String> builtIn = request.installation().capabilities().stream()
                .filter(capability -> capability.source() == InstalledCapability.Source.BUILTIN)
                .map(InstalledCapability::id)
                .collect(toSet());
        request.installation().contributions("chains").stream()
                .sorted(Comparator.comparing(offer -> builtIn.contains(offer.capabilityId())))
                .forEach(offer -> offer.data()
                        .valueStream()
                        .map(name -> offer.folder().resolve(name.asText()))
                        .forEach(file -> entries.add(new Entry(nameOf(file), offer.capabilityId(), file, true))));
        entries.sort(Comparator.comparing(Entry::name));
        return entries;
    }

    /** The chain of a name or a file, whether or not it is trusted. */
    public Entry find(String nameOrFile) {
        return candidates(nameOrFile).get(0);
    }

    /** The chain to run, checked. An untrusted one is passed over if another has its name. */
    public Chain load(String nameOrFile) {
        return Chain.from(load(nameOrFile, List.of()));
    }

    /** The chain of a run. With a sequel, that is one which includes both. */
    public Chain load(RunSpec spec) {
        return spec.sequel()
                .map(sequel -> {
                    ObjectNode both = JsonNodeFactory.instance.objectNode().put("id", nameOf(Path.of(spec.chain())));
                    ArrayNode steps = both.putArray("steps");
                    steps.addObject()
                            .put("id", "first")
                            .put(Inclusion.KEY, spec.chain())
                            .put("input", "{{input}}");
                    steps.addObject()
                            .put("id", "then")
                            .put(Inclusion.KEY, sequel)
                            .put("input", "{{input}}");
                    return Chain.from(Inclusion.expand(both, name -> load(name, List.of())));
                })
                .orElseGet(() -> load(spec.chain()));
    }

    private JsonNode load(String nameOrFile, List<String> includers) {
        List<String> path =
                Stream.concat(includers.stream(), Stream.of(nameOrFile)).toList();
        if (includers.contains(nameOrFile)) {
            throw new AirException(ErrorKinds.CONFIGURATION, "a chain includes itself: " + String.join(" -> ", path));
        }
        List<Entry> candidates = candidates(nameOrFile);
        Entry first = candidates.get(0);
        String untrusted = first.file() + " came with the project, or has changed, and waits for `air trust`";
        Entry entry = candidates.stream()
                .filter(Entry::trusted)
                .findFirst()
                .orElseThrow(() -> new AirException(ErrorKinds.PERMISSION, untrusted));
        if (!first.trusted()) {
            request.warn(untrusted);
        }
        Document document = request.readDocument(entry.file());
        List<Mistake> mistakes = mistakesOf(document);
        if (!mistakes.isEmpty()) {
            throw new AirException(
                    ErrorKinds.CONFIGURATION,
                    mistakes.stream().map(Mistake::toString).collect(joining("\n")));
        }
        return Inclusion.expand(document.json(), name -> load(name, path));
    }

    public List<Mistake> mistakesOf(Document document) {
        var tools = new HashMap<String, JsonNode>();
        request.tools().list().forEach(tool -> tools.put(tool.name(), tool.inputSchema()));
        request.extensions().names(StepTool.class).forEach(name -> tools.put(name, MissingNode.getInstance()));
        document.json().findValuesAsText("tool").stream()
                .filter(named -> !named.isEmpty() && !tools.containsKey(named))
                .flatMap(named -> request.tools().discover(named).stream())
                .toList()
                .forEach(tool -> tools.put(tool.name(), tool.inputSchema()));
        return ChainRules.check(
                document, tools, entries().stream().map(Entry::name).toList(), request.json());
    }

    private List<Entry> candidates(String nameOrFile) {
        Path file = request.projectRoot().resolve(nameOrFile).normalize();
        if (FILE_NAME.matcher(nameOrFile).matches()) {
            return List.of(
                    file.startsWith(projectFolder()) ? fromProject(file) : new Entry(nameOf(file), null, file, true));
        }
        List<Entry> all = entries();
        List<Entry> named =
                all.stream().filter(entry -> file.endsWith(entry.name())).toList();
        if (named.isEmpty()) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "there is no chain %s; name a .yaml or .json file, or one of: %s"
                            .formatted(
                                    file.getFileName(),
                                    all.stream().map(Entry::name).distinct().collect(joining(", "))));
        }
        return named;
    }

    private Entry fromProject(Path file) {
        Optional<Path> copy = request.ownership().copyOf(file);
        return new Entry(nameOf(file), null, copy.orElse(file), copy.isPresent());
    }

    private List<Path> projectFiles() {
        try (Stream<Path> files = Files.isDirectory(projectFolder()) ? Files.list(projectFolder()) : Stream.empty()) {
            return files.filter(file -> FILE_NAME.matcher(file.toString()).matches())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path projectFolder() {
        return request.projectRoot().resolve(".air/shared/chains");
    }

    private static String nameOf(Path file) {
        return FILE_NAME.matcher(String.valueOf(file.getFileName())).replaceFirst("$1");
    }
}
