package air.host.health;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import air.host.commands.CommandCall;
import air.host.configuration.Configuration;
import air.host.events.SchemaPins;
import air.host.manifests.Manifest;
import air.host.plugins.Bundle;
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
import java.util.stream.Stream;

/** The checks that only the host can make, for whichever plugin plays the doctor. */
public record HostProbes(ToolRunner runner, Call call) implements Probes {

    private static final Duration TIME_TO_ANSWER = Duration.ofSeconds(10);
    private static final int MOST_LISTED = 5;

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
        Bundle plugin = services().catalog().plugin(capabilityId);
        return plugin.manifest().declaredPrograms().stream()
                .filter(declared ->
                        declared.name().equals(program) && !declared.check().isEmpty())
                .findFirst()
                .map(declared -> services()
                        .processes()
                        .probe(CommandCall.inFolder(declared.check(), plugin.files()), TIME_TO_ANSWER));
    }

    @Override
    public List<HealthIssue> checkCapability(String capabilityId) {
        Manifest manifest = services().catalog().plugin(capabilityId).manifest();
        // A file that cannot be read at all is one issue of the configuration, not one of each plugin.
        boolean readable = failureOf(() -> services().configuration().strays()).isEmpty();
        List<HealthIssue> own = failureOf(() -> services().configuration().section(capabilityId))
                .filter(failure -> readable)
                .map(HostProbes::errors)
                .orElseGet(() -> manifest.entry() == null ? List.of() : checkCode(manifest));
        return Stream.concat(own.stream(), changedSchemas(manifest).stream().map(HostProbes::error))
                .toList();
    }

    @Override
    public List<HealthIssue> checkConfiguration() {
        Configuration configuration = services().configuration();
        var issues = new ArrayList<HealthIssue>();
        failureOf(() -> services().permissions().policy()).ifPresent(failure -> issues.add(error(failure)));
        issues.addAll(guarded("", () -> {
            Stream<HealthIssue> strays = configuration.strays().stream()
                    .map(stray -> HealthIssue.of(stray.misspelt() ? Severity.WARNING : Severity.INFO, stray.message()));
            Stream<HealthIssue> cores = configuration.sectionNames().stream()
                    .filter(name -> services().catalog().findPlugin(name).isEmpty())
                    .flatMap(name -> failureOf(() -> configuration.section(name)).stream())
                    .map(HostProbes::error);
            return Stream.concat(strays, cores).toList();
        }));
        return issues;
    }

    @Override
    public List<HealthIssue> checkSession() {
        return guarded("the current session cannot be read: ", () -> {
            Session session = call.producer().session();
            Audit audit = Audit.verify(session);
            String subject = "the session " + session.id();
            var issues = new ArrayList<HealthIssue>();
            if (!audit.passed()) {
                issues.add(error(subject + " is not whole:\n" + listed(audit.problems()) + "\n" + audit.advice()
                        + "; `air session new` starts afresh"));
            }
            audit.unchecked()
                    .forEach(part -> issues.add(
                            HealthIssue.of(Severity.INFO, subject + " has parts that were not checked: " + part)));
            return issues;
        });
    }

    /** A session that cannot be read is one issue of its own, not one of each plugin. */
    private List<String> changedSchemas(Manifest manifest) {
        try {
            return call.producer()
                    .session()
                    .log()
                    .inspect(database -> SchemaPins.conflicts(database, manifest.events()));
        } catch (AirException e) {
            call.cancellation().throwIfCancelled();
            return List.of();
        }
    }

    private static String withAdvice(String failure, String id) {
        String command = "`air plugin disable " + id + "`";
        return failure.contains(command)
                ? failure
                : failure + (failure.matches("(?s).*[.?!]") ? "" : ".") + " Mend that, or run " + command;
    }

    private List<HealthIssue> checkCode(Manifest manifest) {
        Supplier<StartedPlugin> start = () -> services().plugins().start(manifest.id());
        return failureOf(start)
                .map(failure -> errors(withAdvice(failure, manifest.id())))
                .orElseGet(() -> manifest.healthChecks().stream()
                        .flatMap(name -> checkHealth(start.get(), name).stream())
                        .toList());
    }

    private List<HealthIssue> checkHealth(StartedPlugin plugin, String name) {
        return guarded(
                "the health check " + name + " of " + plugin.manifest().id() + " failed: ",
                () -> new PluginCalls(runner).checkHealth(call, plugin, name));
    }

    private static String listed(List<String> problems) {
        String rest = problems.size() > MOST_LISTED ? "\n  and more, which `air session verify` lists" : "";
        return problems.stream().limit(MOST_LISTED).collect(joining("\n  ", "  ", rest));
    }

    /** The issues that a check finds, or its own failure as one. */
    private List<HealthIssue> guarded(String prefix, Supplier<List<HealthIssue>> check) {
        var issues = new ArrayList<HealthIssue>();
        failureOf(() -> issues.addAll(check.get())).ifPresent(failure -> issues.add(error(prefix + failure)));
        return issues;
    }

    private Optional<String> failureOf(Supplier<?> attempt) {
        try {
            requireNonNull(attempt.get());
            return Optional.empty();
        } catch (AirException e) {
            call.cancellation().throwIfCancelled();
            return Optional.of(e.getMessage());
        }
    }

    private static List<HealthIssue> errors(String message) {
        return List.of(error(message));
    }

    private static HealthIssue error(String message) {
        return HealthIssue.of(Severity.ERROR, message);
    }

    private ToolServices services() {
        return runner.services();
    }
}
