package air.cpp.steps;

import air.cpp.buildlog.BuildLog;
import air.cpp.cmake.BuildFolder;
import air.cpp.cmake.CMakeCache;
import air.cpp.cmake.Sanitizer;
import air.cpp.cmake.Targets;
import air.cpp.diagnostics.Faults;
import air.spi.processes.ProcessSpec;
import air.spi.verification.Outcome;
import air.spi.verification.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code cpp.configure}: has CMake write the build system. */
public final class ConfigureTool extends CppTool {
    private static final Pattern NO_COMPILER = Pattern.compile("No CMAKE_(?:C|CXX)_COMPILER could be found.*");

    /** Unlike {@code CMAKE_CXX_FLAGS}, this neither replaces the flags of a preset nor is replaced by the project's. */
    private static final String SANITIZER_SCRIPT = """
            include_guard(GLOBAL)
            add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize=${AIR_SANITIZE};-fno-omit-frame-pointer;-g>")
            add_link_options("-fsanitize=${AIR_SANITIZE}")
            """;

    record Configured(
            BuildFolder.Origin origin,
            @Nullable String generator,
            @Nullable String preset,
            List<Sanitizer> sanitizers) {}

    @Override
    Verification run(Job job) throws IOException {
        if (!job.has("cmake")) {
            return job.cannotRun(Stage.CONFIGURE, job.missing("cmake"));
        }
        BuildFolder folder = job.folder();
        folder.prepareFor(job.root());
        CMakeCache cache = folder.cache();
        boolean choosesGenerator = cache.generator().isEmpty() && job.options().preset() == null;
        if (choosesGenerator && !job.has("ninja") && !job.has("make")) {
            return job.cannotRun(Stage.CONFIGURE, "neither ninja nor make is installed" + job.installAdvice("ninja"));
        }
        if (job.options().partialTarget() != null) {
            Targets.request(folder.path());
        }
        // As a variable, the generator yields to that of a cache or a preset.
        ProcessSpec cmake = job.untranslated(command(job, cache), ConfigureTool::progress)
                .withVariable("CMAKE_GENERATOR", job.has("ninja") ? "Ninja" : "Unix Makefiles");
        var faults = new Faults(job.tree());
        var log = new BuildLog(faults, cache.compilerFamily(), object -> Optional.empty());
        StageRun run = StageRun.ofCMake(job, Stage.CONFIGURE, cmake, faults, log);
        return conclude(job, run).withNotes(folder.notes());
    }

    private static List<String> command(Job job, CMakeCache cache) throws IOException {
        Options options = job.options();
        Path folder = job.folder().path();
        // Another spelling of the same folders would change every command line, and so rebuild everything.
        var command = new ArrayList<>(List.of(
                "cmake",
                "-S",
                cache.sourceFolder().orElse(job.root()).toString(),
                "-B",
                cache.buildFolder().orElse(folder).toString(),
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"));
        if (options.preset() != null) {
            command.add("--preset=" + options.preset());
        } else if (cache.generator().isEmpty()) {
            command.add("-DCMAKE_BUILD_TYPE=Debug");
        }
        if (!options.sanitizers().isEmpty()) {
            command.add("-DCMAKE_PROJECT_INCLUDE="
                    + Files.writeString(folder.resolve("air-sanitize.cmake"), SANITIZER_SCRIPT));
            command.add("-DAIR_SANITIZE=" + Sanitizer.join(options.sanitizers(), ","));
        }
        command.add("--no-warn-unused-cli");
        return command;
    }

    private static Verification conclude(Job job, StageRun run) throws IOException {
        Optional<String> generator = job.folder().cache().generator();
        var details = new Configured(
                job.folder().origin(),
                generator.orElse(null),
                job.options().preset(),
                job.options().sanitizers().stream().sorted().toList());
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
