package air.doctor;

import air.doctor.Check.Area;
import air.doctor.Check.Result;
import air.spi.Request;
import air.spi.capabilities.Capability;
import air.spi.capabilities.InstalledCapability;
import air.spi.capabilities.InstalledCapability.Source;
import air.spi.capabilities.InstalledCapability.State;
import air.spi.health.HealthIssue;
import air.spi.health.HealthIssue.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The checks that follow the {@link Bootstrap}. */
record Checks(Request request) {

    /** Those that start no program and no plugin. */
    List<Check> quick() {
        var checks = new ArrayList<Check>(ProgramCheck.of(request, available(), false));
        installed().forEach(plugin -> checks.add(() -> state(plugin)));
        return checks;
    }

    /** All but that of the session. */
    List<Check> thorough() {
        var checks = new ArrayList<Check>(ProgramCheck.of(request, available(), true));
        installed()
                .forEach(
                        plugin -> checks.add(() -> plugin.state() == State.AVAILABLE ? health(plugin) : state(plugin)));
        checks.add(() ->
                result(Area.PROJECT, "configuration", null, request.probes().checkConfiguration()));
        return checks;
    }

    Result session() {
        return result(
                Area.PROJECT,
                "session " + request.sessionId(),
                null,
                request.probes().checkSession());
    }

    private Result health(InstalledCapability plugin) {
        return result(Area.PLUGINS, plugin.id(), plugin.id(), request.probes().checkCapability(plugin.id()));
    }

    private Result state(InstalledCapability plugin) {
        String id = plugin.id();
        String name = "the plugin " + id + " (" + plugin.file() + ")";
        String problem = plugin.problem().orElse("");
        // Another file may have the same id, so `air plugin remove` is no safe advice.
        String advice = plugin.source() == Source.BUILTIN
                ? "Unpack Air again, or run `air plugin disable " + id + "`"
                : "Mend that, or delete the plugin";
        List<Finding> findings = switch (plugin.state()) {
            case AVAILABLE -> List.of();
            case FAILED ->
                List.of(usedInPlaceOf(plugin)
                        .map(used -> Finding.of(Severity.INFO, id, name + " gives way here to " + used.file()))
                        .orElseGet(() -> Finding.of(
                                Severity.ERROR, id, name + " cannot be used: " + sentence(problem) + " " + advice)));
            case UNTRUSTED -> List.of(Finding.of(Severity.WARNING, id, name + " is not trusted: " + problem));
            case DISABLED ->
                List.of(Finding.of(Severity.INFO, id, name + " is disabled; see `air plugin enable " + id + "`"));
        };
        return new Result(Area.PLUGINS, plugin.state() == State.DISABLED ? id + " (disabled)" : id, findings);
    }

    /** A project may bring its own version of a plugin, and the home's still serves the other projects. */
    private Optional<InstalledCapability> usedInPlaceOf(InstalledCapability plugin) {
        return installed().stream()
                .filter(other -> plugin.capability().isPresent()
                        && other.state() == State.AVAILABLE
                        && other.id().equals(plugin.id())
                        && other.source().compareTo(plugin.source()) < 0)
                .findFirst();
    }

    private static String sentence(String text) {
        return text.matches("(?s).*[.?!]") ? text : text + ".";
    }

    private static Result result(Area area, String subject, @Nullable String capability, List<HealthIssue> issues) {
        return new Result(
                area,
                subject,
                issues.stream().map(issue -> Finding.of(issue, capability)).toList());
    }

    private List<InstalledCapability> installed() {
        return request.installation().capabilities();
    }

    private List<Capability> available() {
        return installed().stream()
                .filter(plugin -> plugin.state() == State.AVAILABLE)
                .flatMap(plugin -> plugin.capability().stream())
                .toList();
    }
}
