package air.cpp.steps;

import air.cpp.buildlog.BuildLog;
import air.cpp.cmake.BuildFolder;
import air.cpp.cmake.CMakeCache;
import air.cpp.cmake.CompilationDatabase;
import air.cpp.cmake.Compilers;
import air.cpp.cmake.Presets;
import air.cpp.cmake.Sanitizer;
import air.cpp.cmake.Setup;
import air.cpp.diagnostics.Faults;
import air.spi.processes.ProcessSpec;
import air.spi.verification.Outcome;
import air.spi.verification.Snapshot;
import air.spi.verification.Verification;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code cpp.configure}: has CMake write the build system. */
public final class ConfigureTool extends CppTool {
    private static final Pattern NO_COMPILER = Pattern.compile("No CMAKE_(?:C|CXX)_COMPILER could be found.*");

    record Configured(
            BuildFolder.Origin origin,
            @Nullable String generator,
            @Nullable String preset,
            List<Sanitizer> sanitizers) {}

    @Override
    Verification run(Job job) throws IOException {
        if (!(job.system() instanceof CMakeSystem system)) {
            return job.system().configureIfChanged();
        }
        Optional<String> obstacle = system.obstacle();
        if (obstacle.isPresent()) {
            return job.cannotRun(Stage.CONFIGURE, obstacle.get());
        }
        BuildFolder folder = job.folder();
        folder.prepareFor(job.root());
        CMakeCache cache = folder.cache();
        boolean choosesGenerator = cache.generator().isEmpty() && job.options().preset() == null;
        if (choosesGenerator && !job.has("ninja") && !job.has("make")) {
            return job.cannotRun(Stage.CONFIGURE, "neither ninja nor make is installed" + job.installAdvice("ninja"));
        }
        Setup setup = system.setup();
        var last = new LastConfigure(job, setup);
        last.begin();
        Snapshot before = job.request().verifiers().snapshot();
        FileTime start = FileTime.from(Instant.now());
        // As a variable, the generator yields to that of a cache or a preset.
        ProcessSpec cmake = job.untranslated(setup.prepare(last.unusedDefines()), ConfigureTool::progress)
                .withVariable("CMAKE_GENERATOR", job.has("ninja") ? "Ninja" : "Unix Makefiles");
        var faults = new Faults(job.tree());
        var log = new BuildLog(faults, cache.compilerFamily(), object -> Optional.empty());
        var unused = new ArrayList<String>();
        StageRun run = StageRun.ofCMake(
                job, Stage.CONFIGURE, cmake, faults, log, ended -> unused.addAll(setup.takeUnusedDefines(faults)));
        Verification result = conclude(job, run).withNotes(folder.notes()).withNotes(presets(job));
        if (result.failed()) {
            new FailedBuild(job).mark();
            return result;
        }
        last.record(before, start, result.diagnostics(), unused);
        return result.withNotes(last.notes()).withNotes(notes(job));
    }

    /** A toolchain file or the project itself can set the compiler, and CMake then drops the option in silence. */
    private static boolean ignoredCompiler(Job job, Compilers chosen) throws IOException {
        List<CompilationDatabase.Unit> units = job.system().units().units();
        return !units.isEmpty()
                && units.stream().map(CompilationDatabase.Unit::command).noneMatch(chosen::runsIn);
    }

    /** Said only here, since it would be noise in each check of a folder that stays as it is. */
    private static List<String> presets(Job job) {
        List<String> names = Presets.of(job.root()).names();
        return names.isEmpty()
                        || job.folder().origin() != BuildFolder.Origin.MANAGED
                        || !job.options().buildChoices().isEmpty()
                ? List.of()
                : List.of("The project has presets (" + String.join(", ", names) + "); choose one with --preset.");
    }

    private static List<String> notes(Job job) {
        return FolderLock.isCallers(job.folder()) || job.folder().origin() != BuildFolder.Origin.MANAGED
                ? List.of()
                : List.of("For clangd, compile_commands.json is in " + job.folderName() + ".");
    }

    private static Verification conclude(Job job, StageRun run) throws IOException {
        Optional<String> generator = job.folder().cache().generator();
        var details = new Configured(
                job.folder().origin(),
                generator.orElse(null),
                job.options().preset(),
                job.options().sanitizers().stream().sorted().toList());
        Compilers compiler = job.options().variant().compiler();
        if (compiler != null && run.result().succeeded() && ignoredCompiler(job, compiler)) {
            return run.conclude(
                    Outcome.FAILED,
                    "the project or its toolchain file sets another compiler than " + compiler.c(),
                    details);
        }
        boolean lacksCompiler = run.result().diagnostics().stream()
                .anyMatch(
                        diagnostic -> NO_COMPILER.matcher(diagnostic.message()).matches());
        return lacksCompiler
                ? run.conclude(Outcome.FAILED, "no compiler was found" + job.installAdvice("c++"), details)
                : run.conclude(generator.orElse("CMake") + " in " + job.folderName(), details);
    }

    private static Optional<String> progress(String line) {
        return line.startsWith("-- ") ? Optional.of(line.substring(3)) : Optional.empty();
    }
}
