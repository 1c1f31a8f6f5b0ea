package air.cpp.steps;

import air.cpp.buildlog.BuildLog;
import air.cpp.buildlog.ObjectSources;
import air.cpp.buildlog.StandingWarnings;
import air.cpp.cmake.CompilationDatabase;
import air.cpp.cmake.SeenSources;
import air.cpp.diagnostics.Faults;
import air.spi.evidence.Diagnostic.Severity;
import air.spi.processes.ProcessSpec;
import air.spi.verification.Verification;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code cpp.build}: builds all that can be built, so that one run shows every error. */
public final class BuildTool extends CppTool {
    record Built(@Nullable String target, int compiled, int errors, int warnings, int standing) {}

    @Override
    Verification run(Job job) throws IOException {
        return job.onceConfigured(Stage.BUILD, configured -> new FailedBuild(configured).around(BuildTool::build));
    }

    private static Verification build(Job job) throws IOException {
        BuildSystem system = job.system();
        Optional<String> obstacle = system.obstacle();
        if (obstacle.isPresent()) {
            return job.cannotRun(Stage.BUILD, obstacle.get());
        }
        SeenSources.update(job.folder(), job.root(), job.request().verifiers().snapshot());
        var faults = new Faults(job.tree());
        String compiler = system.compilerFamily();
        var log = new BuildLog(faults, compiler, new UnitsOnDemand(system));
        StageRun run;
        try (var earlier = new StandingWarnings(faults.tree(), job.request().json(), compiler, log)) {
            ProcessSpec spec = job.withSanitizerOptions(system.build());
            spec.onLine(spec.lineListener().orElseThrow().andThen(earlier::journal));
            run = StageRun.ofCMake(
                    job,
                    Stage.BUILD,
                    spec,
                    faults,
                    log,
                    result -> faults.addStanding(
                            earlier.settle(result.succeeded() && job.options().partialTarget() == null)));
        }
        return run.conclude(
                log.compiled() == 0 ? "nothing to compile" : Summary.counted(log.compiled(), "file") + " compiled",
                new Built(
                        job.options().target(),
                        log.compiled(),
                        run.count(Severity.ERROR),
                        run.count(Severity.WARNING),
                        run.standing().size()));
    }

    /** Only a link error needs the compilation database, which can be large. */
    private static final class UnitsOnDemand implements ObjectSources {
        private final BuildSystem system;
        private final Map<String, Optional<Path>> sources = new HashMap<>();
        private @Nullable CompilationDatabase units;

        UnitsOnDemand(BuildSystem system) {
            this.system = system;
        }

        @Override
        public Optional<Path> sourceOf(String object) {
            try {
                units = units == null ? system.units() : units;
                return sources.computeIfAbsent(object, units::sourceOf);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
