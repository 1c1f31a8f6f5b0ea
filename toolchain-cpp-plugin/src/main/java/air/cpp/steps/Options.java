package air.cpp.steps;

import static java.util.Objects.requireNonNullElse;

import air.cpp.cmake.BuildFolder;
import air.cpp.cmake.BuildFolders;
import air.cpp.cmake.Presets;
import air.cpp.cmake.Sanitizer;
import air.cpp.cmake.Variant;
import air.cpp.make.Makefile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The input of every tool, and the {@code cpp} section of the configuration. Null means not given.
 *
 * @param timeout in seconds
 * @param testTimeout in seconds; for tests it takes the place of the timeout
 */
public record Options(
        @Nullable String preset,
        @Nullable Path buildDir,
        @Nullable String target,
        @Nullable String test,
        @Nullable Integer jobs,
        @Nullable Set<Sanitizer> sanitize,
        @Nullable Integer timeout,
        @Nullable Integer testTimeout,
        @Nullable Boolean analysis,
        @Nullable Boolean allowNoTests,
        List<String> define,
        @Nullable String compiler,
        @Nullable String buildType) {

    /** These options, with the gaps filled from the configuration. */
    Options over(Options configured) {
        // A preset that is asked for must not reconfigure the folder that the configuration names for everyday builds.
        Path folder = preset == null ? either(buildDir, configured.buildDir) : buildDir;
        return new Options(
                buildDir == null ? either(preset, configured.preset) : preset,
                folder,
                either(target, configured.target),
                either(test, configured.test),
                either(jobs, configured.jobs),
                either(sanitize, configured.sanitize),
                either(timeout, configured.timeout),
                either(testTimeout, configured.testTimeout),
                either(analysis, configured.analysis),
                allowNoTests,
                Stream.concat(configured.define.stream(), define.stream()).toList(),
                either(compiler, configured.compiler),
                either(buildType, configured.buildType));
    }

    /** The same without {@code allow_no_tests}, which only the tools that run tests accept. */
    Options common() {
        return new Options(
                preset,
                buildDir,
                target,
                test,
                jobs,
                sanitize,
                timeout,
                testTimeout,
                analysis,
                null,
                define,
                compiler,
                buildType);
    }

    BuildFolder folderIn(Path root) throws IOException {
        var folders = new BuildFolders(root);
        if (Makefile.of(root).isPresent()) {
            return folders.forMakefile();
        }
        return folders.choose(
                buildDir,
                preset == null ? null : Presets.of(root).requiring(preset).configurePresetOf(preset),
                variant());
    }

    Variant variant() {
        return Variant.of(define, compiler, buildType, sanitizers());
    }

    /** Those that are set among the options that choose a build, as they are typed. */
    List<String> buildChoices() {
        var choices = new ArrayList<String>();
        Optional.ofNullable(preset).ifPresent(name -> choices.add("--preset " + name));
        Optional.ofNullable(buildDir).ifPresent(folder -> choices.add("--build-dir " + folder));
        choices.addAll(variant().asOptions());
        return choices;
    }

    /** The target, unless it is the whole project. */
    @Nullable
    String partialTarget() {
        return "all".equals(target) ? null : target;
    }

    Set<Sanitizer> sanitizers() {
        return requireNonNullElse(sanitize, Set.of());
    }

    @Nullable
    Duration deadline() {
        return timeout == null ? null : Duration.ofSeconds(timeout);
    }

    @Nullable
    Duration testDeadline() {
        return testTimeout == null ? deadline() : Duration.ofSeconds(testTimeout);
    }

    private static <T> @Nullable T either(@Nullable T given, @Nullable T configured) {
        return given != null ? given : configured;
    }
}
