package air.host.health;

import static java.util.Objects.requireNonNull;

import air.host.configuration.Configuration;
import air.host.manifests.Manifest;
import air.host.plugins.StartedPlugin;
import air.host.recovery.Audit;
import air.host.sessions.Session;
import air.host.store.NativeLibrary;
import air.host.tools.Call;
import air.host.tools.PluginCalls;
import air.host.tools.ToolRunner;
import air.host.tools.ToolServices;
import air.spi.errors.AirException;
import air.spi.health.HealthIssue;
import air.spi.health.HealthIssue.Severity;
import air.spi.health.Probes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The checks that only the host can make, for whichever plugin plays the doctor. */
public record HostProbes(ToolRunner runner, Call call) implements Probes {

    private static final Duration TIME_TO_ANSWER = Duration.ofSeconds(10);

    @Override
    public String sqliteVersion() {
        return NativeLibrary.version();
    }

    @Override
    public void tryShell() {
        services().processes().probe(List.of("sh", "-c", ":"), TIME_TO_ANSWER);
    }

    @Override
    public Optional<String> checkProgram(String capabilityId, String program) {
        return services().catalog().plugin(capabilityId).manifest().declaredPrograms().stream()
                .filter(declared ->
                        declared.name().equals(program) && !declared.check().isEmpty())
                .findFirst()
                .map(declared -> services().processes().probe(declared.check(), TIME_TO_ANSWER));
    }

    @Override
    public List<HealthIssue> checkCapability(String capabilityId) {
        Manifest manifest = services().catalog().plugin(capabilityId).manifest();
        var issues = new ArrayList<HealthIssue>();
        // A file that cannot be read at all is one issue of the configuration, not one of each plugin.
        if (attempt(new ArrayList<>(), "", () -> services().configuration().strays())
                && attempt(issues, "", () -> services().configuration().section(capabilityId))
                && manifest.entry() != null
                && attempt(issues, "", () -> services().plugins().start(capabilityId))) {
            StartedPlugin plugin = services().plugins().start(capabilityId);
            for (String name : manifest.healthChecks()) {
                attempt(
                        issues,
                        "its health check " + name + " failed: ",
                        () -> issues.addAll(new PluginCalls(runner).checkHealth(call, plugin, name)));
            }
        }
        return issues;
    }

    @Override
    public List<HealthIssue> checkConfiguration() {
        Configuration configuration = services().configuration();
        var issues = new ArrayList<HealthIssue>();
        attempt(issues, "", () -> services().permissions().policy());
        boolean readable = attempt(
                issues,
                "",
                () -> issues.addAll(configuration.strays().stream()
                        .map(stray ->
                                HealthIssue.of(stray.misspelt() ? Severity.WARNING : Severity.INFO, stray.message()))
                        .toList()));
        if (readable) {
            configuration.sectionNames().stream()
                    .filter(name -> services().catalog().findPlugin(name).isEmpty())
                    .forEach(name -> attempt(issues, "", () -> configuration.section(name)));
        }
        return issues;
    }

    @Override
    public List<HealthIssue> checkSession() {
        var issues = new ArrayList<HealthIssue>();
        attempt(issues, "the current session cannot be read: ", () -> {
            Session session = call.producer().session();
            Audit audit = Audit.verify(session);
            String subject = "the session " + session.id();
            audit.problems()
                    .forEach(problem -> issues.add(HealthIssue.of(
                            Severity.ERROR, subject + " is not whole: " + problem + ". See `air session rebuild`")));
            audit.unchecked()
                    .forEach(part -> issues.add(
                            HealthIssue.of(Severity.INFO, subject + " has parts that were not checked: " + part)));
            return audit;
        });
        return issues;
    }

    /** Says whether a check passed. Its failure becomes an issue. */
    private static boolean attempt(List<HealthIssue> issues, String prefix, Supplier<Object> check) {
        try {
            requireNonNull(check.get());
            return true;
        } catch (AirException e) {
            issues.add(HealthIssue.of(Severity.ERROR, prefix + e.getMessage()));
            return false;
        }
    }

    private ToolServices services() {
        return runner.services();
    }
}
