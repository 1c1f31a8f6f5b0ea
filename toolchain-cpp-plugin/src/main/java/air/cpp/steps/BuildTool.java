package air.cpp.steps;

import air.cpp.buildlog.BuildLog;
import air.cpp.cmake.CMakeCache;
import air.cpp.cmake.CompilationDatabase;
import air.cpp.cmake.SeenSources;
import air.cpp.diagnostics.Faults;
import air.spi.evidence.Diagnostic.Severity;
import air.spi.processes.ProcessSpec;
import air.spi.verification.Verification;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code cpp.build}: builds all that can be built, so that one run shows every error. */
public final class BuildTool extends CppTool {
    record Built(@Nullable String target, int compiled, int errors, int warnings) {}

    @Override
    Verification run(Job job) throws IOException {
        return job.onceConfigured(Stage.BUILD, BuildTool::build);
    }

    private static Verification build(Job job) throws IOException {
        if (!job.has("cmake")) {
            return job.cannotRun(Stage.BUILD, job.missing("cmake"));
        }
        SeenSources.update(job.folder(), job.root(), job.request().verifiers().snapshot());
        CMakeCache cache = job.folder().cache();
        ProcessSpec cmake = job.untranslated(command(job, cache), BuildLog::progress)
                .withVariable("NINJA_STATUS", "[%f/%t] ")
                // Keeps each action's output together. A Make that is too old for that does not read this variable.
                .withVariable("GNUMAKEFLAGS", "--output-sync=target");
        var faults = new Faults(job.tree());
        var log = new BuildLog(
                faults,
                cache.compilerFamily(),
                CompilationDatabase.in(job.folder().path())::sourceOf);
        StageRun run = StageRun.ofCMake(job, Stage.BUILD, cmake, faults, log);
        return run.conclude(
                log.compiled() == 0 ? "nothing to compile" : Summary.counted(log.compiled(), "file") + " compiled",
                new Built(
                        job.options().target(),
                        log.compiled(),
                        run.count(Severity.ERROR),
                        run.count(Severity.WARNING)));
    }

    private static List<String> command(Job job, CMakeCache cache) {
        Options options = job.options();
        var command = new ArrayList<>(List.of(
                "cmake",
                "--build",
                job.folder().path().toString(),
                "--parallel",
                String.valueOf(options.jobsOrProcessors())));
        cache.configuration().ifPresent(name -> command.addAll(List.of("--config", name)));
        if (options.target() != null) {
            command.addAll(List.of("--target", options.target()));
        }
        command.add("--");
        command.addAll(cache.buildProgram().keepGoing());
        return command;
    }
}
