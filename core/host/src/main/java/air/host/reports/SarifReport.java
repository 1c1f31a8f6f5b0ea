package air.host.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Json;
import air.host.json.Violation;
import air.spi.evidence.Diagnostic;
import air.spi.evidence.Diagnostic.Severity;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the results of SARIF 2.1.0 as diagnostics. */
public final class SarifReport {

    private static final int MOST_BYTES = 64 << 20;
    private static final int MOST_VALUES = 2_000_000;
    private static final int MOST_MESSAGE = 1000;
    private static final int MOST_NOTES = 10;
    private static final int MOST_BASES = 10;
    private static final Pattern ARGUMENT = Pattern.compile("\\{\\{|}}|\\{(\\d{1,4})}");
    private static final Pattern SCHEME = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]*:/.*");

    private final JsonNode run;
    private final Path workingRoot;

    private SarifReport(JsonNode run, Path workingRoot) {
        this.run = run;
        this.workingRoot = workingRoot;
    }

    public static void read(Path file, Path workingRoot, Consumer<Diagnostic> diagnostics)
            throws IOException, MalformedReport {
        for (JsonNode run : parse(file).path("runs")) {
            var report = new SarifReport(run, workingRoot);
            for (JsonNode result : run.path("results")) {
                if (isOpen(result)) {
                    diagnostics.accept(report.toDiagnostic(result));
                }
            }
        }
    }

    private static JsonNode parse(Path file) throws IOException, MalformedReport {
        if (Files.size(file) > MOST_BYTES) {
            throw new MalformedReport("is larger than the limit of 64 MiB", null);
        }
        try {
            byte[] bytes = Files.readAllBytes(file);
            JsonNode log = Json.parse(bytes, 0, bytes.length, MOST_VALUES);
            if (!log.path("version").asText().equals("2.1.0")
                    || !log.path("runs").isArray()) {
                throw new MalformedReport(
                        "is not SARIF 2.1.0: it needs that \"version\", and a list of \"runs\"", null);
            }
            return log;
        } catch (Json.MalformedJson e) {
            throw new MalformedReport("cannot be read as JSON at " + e.located(), e);
        }
    }

    /** A suppression counts unless it is rejected or still under review. */
    private static boolean isOpen(JsonNode result) {
        JsonNode suppressions = result.path("suppressions");
        boolean suppressed = !suppressions.isEmpty()
                && suppressions
                        .valueStream()
                        .allMatch(each -> each.path("status").asText("accepted").equals("accepted"));
        return !suppressed
                && !result.path("kind").asText().matches("pass|notApplicable")
                && !result.path("baselineState").asText().equals("absent");
    }

    private Diagnostic toDiagnostic(JsonNode result) {
        JsonNode rule = ruleOf(result);
        Diagnostic.Note place = note("", result.at("/locations/0"));
        String message = text(result.path("message"), rule);
        Diagnostic.Builder diagnostic = Diagnostic.builder(
                        severity(result, rule), message.substring(0, Math.min(message.length(), MOST_MESSAGE)))
                .at(place.file(), place.line(), place.column())
                .code(idOf(result).orElse(Json.text(rule, "id")))
                .toolchain(Json.text(run.at("/tool/driver"), "name"));
        Stream.concat(
                        result.path("relatedLocations").valueStream(),
                        result.at("/codeFlows/0/threadFlows/0/locations")
                                .valueStream()
                                .map(step -> step.path("location")))
                .map(related -> note(Violation.abbreviate(text(related.path("message"), rule)), related))
                .filter(note -> !note.message().equals(message)
                        && (note.file() != null || !note.message().isEmpty()))
                .limit(MOST_NOTES)
                .forEach(diagnostic::note);
        return diagnostic.build();
    }

    private static Severity severity(JsonNode result, JsonNode rule) {
        String usual = result.path("kind").asText("fail").equals("fail")
                ? rule.at("/defaultConfiguration/level").asText("warning")
                : "none";
        return switch (result.path("level").asText(usual)) {
            case "error" -> Severity.ERROR;
            case "warning" -> Severity.WARNING;
            default -> Severity.NOTE;
        };
    }

    private JsonNode ruleOf(JsonNode result) {
        JsonNode extension = run.at("/tool/extensions")
                .path(result.at("/rule/toolComponent/index").asInt(-1));
        JsonNode rules = (extension.isMissingNode() ? run.at("/tool/driver") : extension).path("rules");
        JsonNode indexed = rules.path(
                result.path("ruleIndex").asInt(result.at("/rule/index").asInt(-1)));
        if (!indexed.isMissingNode()) {
            return indexed;
        }
        return idOf(result)
                .flatMap(id -> rules.valueStream()
                        .filter(rule -> id.equals(Json.text(rule, "id")))
                        .findFirst())
                .orElse(MissingNode.getInstance());
    }

    private static Optional<String> idOf(JsonNode result) {
        return Optional.ofNullable(Json.text(result, "ruleId"))
                .or(() -> Optional.ofNullable(Json.text(result.path("rule"), "id")));
    }

    /** Many producers leave braces unescaped, so they are read as syntax only in a message that has arguments. */
    private String text(JsonNode message, JsonNode rule) {
        String id = message.path("id").asText();
        String shared = run.at("/tool/driver/globalMessageStrings")
                .path(id)
                .path("text")
                .asText(id);
        String text = message.path("text")
                .asText(rule.path("messageStrings").path(id).path("text").asText(shared));
        if (!message.has("arguments")) {
            return text;
        }
        return ARGUMENT.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null
                                ? found.group().substring(1)
                                : message.path("arguments")
                                        .path(Integer.parseInt(found.group(1)))
                                        .asText(found.group())));
    }

    private Diagnostic.Note note(String message, JsonNode location) {
        JsonNode region = location.at("/physicalLocation/region");
        return new Diagnostic.Note(
                message,
                fileOf(location.at("/physicalLocation/artifactLocation")),
                Json.integer(region, "startLine"),
                Json.integer(region, "startColumn"));
    }

    /** A base that the log does not define is taken for the working root. */
    private @Nullable String fileOf(JsonNode given) {
        JsonNode location = given.has("uri")
                ? given
                : run.path("artifacts").path(given.path("index").asInt(-1)).path("location");
        if (!location.has("uri")) {
            return null;
        }
        String uri = location.path("uri").asText();
        for (int i = 0;
                i < MOST_BASES && !uri.startsWith("/") && !SCHEME.matcher(uri).matches();
                i++) {
            location = run.path("originalUriBaseIds")
                    .path(location.path("uriBaseId").asText());
            String base = location.path("uri").asText();
            uri = base + (base.isEmpty() || base.endsWith("/") ? "" : "/") + uri;
        }
        String path = uri.replaceFirst("(?i)^file:(//(localhost)?(?=/))?", "");
        return path.equals(uri) && SCHEME.matcher(uri).matches()
                ? uri
                : SourcePaths.relative(decode(path), workingRoot);
    }

    /** Some producers write plain paths, so a percent sign that begins no escape stands for itself. */
    private static String decode(String path) {
        return URLDecoder.decode(path.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
}
