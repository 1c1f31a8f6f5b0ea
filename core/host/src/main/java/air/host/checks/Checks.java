package air.host.checks;

import static java.util.Objects.requireNonNull;

import air.host.json.Json;
import air.host.manifests.ToolDeclaration;
import air.host.manifests.VerifierDeclaration;
import air.host.plugins.Catalog;
import air.host.plugins.Installed;
import air.host.project.Disk;
import air.host.project.Glob;
import air.host.tools.Call;
import air.host.tools.ToolRunner;
import air.host.verification.Verdicts;
import air.spi.capabilities.InstalledCapability;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.ToolCall;
import air.spi.tools.ToolResult;
import air.spi.verification.Outcome;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Checks a project with every verifier that applies to it. It never passes on nothing. */
public record Checks(Catalog catalog, ToolRunner runner) {

    private static final List<String> PARTS = List.of("steps", "diagnostics", "tests", "crashes", "limits", "notes");

    /** The verifiers that apply to a tree. If there is none, the error says what was looked for. */
    public List<ToolDeclaration> applicable(Path root) {
        List<ToolDeclaration> found = applying(root);
        if (found.isEmpty()) {
            throw new AirException(ErrorKinds.USAGE, "nothing can check this project (" + root + "): " + whyNone());
        }
        return found;
    }

    List<ToolDeclaration> applying(Path root) {
        requireNoneUntrusted(root);
        return verifiers(catalog).stream()
                .filter(tool -> applies(markOf(tool), root))
                .toList();
    }

    /** The fields that verifiers offer as options of a check, as the properties of one schema. */
    public static ObjectNode options(Catalog catalog) {
        ObjectNode properties = Json.object();
        for (ToolDeclaration tool : verifiers(catalog)) {
            JsonNode fields = tool.inputSchema().document().path("properties");
            markOf(tool).options().forEach(name -> properties.putIfAbsent(name, fields.path(name)));
        }
        properties.set(ToolDeclaration.ALLOW_NO_TESTS, ToolDeclaration.allowNoTestsSchema());
        return properties;
    }

    public static List<ToolDeclaration> verifiers(Catalog catalog) {
        return catalog.tools().stream()
                .map(Catalog.ToolEntry::tool)
                .filter(tool -> tool.verifier() != null)
                .toList();
    }

    /** Runs verifiers in turn, each with the options that it knows, and joins their outputs into one. */
    public JsonNode run(Call call, List<ToolDeclaration> verifiers, ObjectNode options) {
        ObjectNode joined = Json.object()
                .put("status", "")
                .put("session_id", call.producer().session().id());
        PARTS.forEach(joined::putArray);
        ArrayNode steps = joined.withArrayProperty("steps");
        for (ToolDeclaration tool : verifiers) {
            ToolResult result = runner.call(call, callOf(tool, options));
            AirError error = result.error();
            if (error != null && isOwnFailure(error)) {
                steps.add(Verdicts.failedStep(tool.name(), error.message()));
            } else if (!result.orElseThrow().has("session_id")) {
                steps.add(Verdicts.failedStep(tool.name(), "`air approve` ran it as a plain tool; check again"));
            } else {
                JsonNode output = result.orElseThrow();
                PARTS.forEach(part -> output.path(part).forEach(joined.withArrayProperty(part)::add));
            }
        }
        if (!Verdicts.failed(joined) && Verdicts.count(joined, "steps", Outcome.PASSED) == 0) {
            steps.add(Verdicts.failedStep("check", "every step was skipped, so nothing was checked"));
        }
        return joined.put("status", Verdicts.failed(joined) ? "failed" : "passed");
    }

    /** A check that left out one of the project's own verifiers must not pass for the whole. */
    private void requireNoneUntrusted(Path root) {
        for (Installed plugin : catalog.installed()) {
            if (plugin.state() == InstalledCapability.State.UNTRUSTED
                    && plugin.manifest().stream()
                            .flatMap(manifest -> manifest.verifiers().stream())
                            .anyMatch(verifier -> applies(verifier, root))) {
                throw plugin.refusal("a verifier for this project belongs to " + plugin.id() + ", which");
            }
        }
    }

    private static boolean applies(VerifierDeclaration verifier, Path root) {
        return verifier.whenExists().stream().anyMatch(glob -> exists(root, Glob.of(glob)));
    }

    /** A broken verifier fails the check and lets the others run. The caller's own mistakes and refusals end it. */
    private static boolean isOwnFailure(AirError error) {
        return !Set.of(ErrorKinds.USAGE, ErrorKinds.CONFIGURATION, ErrorKinds.PERMISSION, ErrorKinds.CANCELLED)
                .contains(error.kind());
    }

    static ToolCall callOf(ToolDeclaration tool, ObjectNode options) {
        VerifierDeclaration verifier = markOf(tool);
        var known = new ArrayList<>(verifier.options());
        if (verifier.kind() == VerifierDeclaration.Kind.TEST) {
            known.add(ToolDeclaration.ALLOW_NO_TESTS);
        }
        return ToolCall.of(
                        tool.name(),
                        verifier.input().deepCopy().setAll(options.deepCopy().retain(known)))
                .asVerifier();
    }

    private String whyNone() {
        var reasons = new ArrayList<String>();
        verifiers(catalog)
                .forEach(tool -> reasons.add(tool.name() + " needs "
                        + String.join(" or ", markOf(tool).whenExists())));
        if (reasons.isEmpty()) {
            reasons.add("no available plugin has a verifier");
        }
        catalog.installed().stream()
                .filter(plugin -> plugin.state() != InstalledCapability.State.AVAILABLE)
                .forEach(plugin -> reasons.add("the plugin " + plugin.id() + " is not available"));
        return String.join("; ", reasons) + ". See `air plugin list`, or name the project with -C";
    }

    private static boolean exists(Path root, Glob glob) {
        return existsUnder(root, root, glob, glob.depth());
    }

    private static boolean existsUnder(Path root, Path folder, Glob glob, int depth) {
        List<Path> entries = depth > 0 && Files.isReadable(folder) ? Disk.list(folder) : List.of();
        return entries.stream().map(root::relativize).anyMatch(glob::matches)
                || entries.stream()
                        .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                        .filter(entry -> !entry.endsWith(".git") && !entry.endsWith(".air"))
                        .anyMatch(entry -> existsUnder(root, entry, glob, depth - 1));
    }

    private static VerifierDeclaration markOf(ToolDeclaration tool) {
        return requireNonNull(tool.verifier());
    }
}
