package air.cpp.steps;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import air.cpp.cmake.Sanitizer;
import air.cpp.debug.Debugged;
import air.cpp.debug.Echoes;
import air.cpp.debug.Investigation;
import air.cpp.debug.Investigation.Subject;
import air.cpp.debug.Launch;
import air.cpp.debug.ListedTest;
import air.cpp.debug.Questions;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.SourceTree;
import air.spi.PrepareRequest;
import air.spi.Surroundings;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.evidence.Diagnostic;
import air.spi.tools.Effects;
import air.spi.verification.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code cpp.debug}: runs one test, or a line of the shell, under gdb. */
public final class DebugTool implements Tool<DebugTool.Input> {
    private static final Duration DEFAULT_LIMIT = Duration.ofSeconds(30);
    private static final int MOST_NAMED = 8;

    /** The timeout, in seconds, is that of the debugged program alone. */
    public record Input(
            @Nullable String test,
            @Nullable String command,
            List<String> breakpoint,
            List<String> expression,
            int maxHits,
            @Nullable Integer timeout,
            @Nullable String preset,
            @Nullable Path buildDir,
            @Nullable String target,
            @Nullable Set<Sanitizer> sanitize,
            List<String> define,
            @Nullable String compiler,
            @Nullable String buildType) {

        Options building() {
            return new Options(
                    preset, buildDir, target, null, null, sanitize, null, null, null, null, define, compiler,
                    buildType);
        }

        Questions questions() {
            return Questions.of(breakpoint, expression, maxHits);
        }

        Duration limitOr(Duration fallback) {
            return timeout == null ? fallback : Duration.ofSeconds(timeout);
        }
    }

    @Override
    public Effects prepare(PrepareRequest<Input> request) throws IOException {
        Input input = request.input();
        if ((input.test() == null) == (input.command() == null)) {
            throw new AirException(ErrorKinds.USAGE, "give either the name of a test or a command");
        }
        // Nobody should be asked to permit a call that is then refused.
        input.questions();
        if (input.command() != null) {
            return Effects.none().running(List.of("gdb")).running(shell(request, input.command()));
        }
        if (!Files.exists(request.workingRoot().resolve("CMakeLists.txt"))) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "there is no CMakeLists.txt in " + request.workingRoot()
                            + ", so CTest knows no test; give the program as `command`");
        }
        return request.declaredEffects()
                .writing(options(request, input).folderIn(request.workingRoot()).path());
    }

    @Override
    public Debugged run(ToolRequest<Input> request) throws IOException {
        Input input = request.input();
        Path root = request.workingRoot();
        Job job = Job.of(request, input.building());
        SourceTree tree = job.tree();
        if (input.command() != null) {
            // With a CDPATH, cd could lead to another folder than the one that was permitted.
            var launch = new Launch(shell(request, input.command()), root, List.of(), List.of("CDPATH=unset:"));
            return debug(request, tree, new Subject(null, launch, input.limitOr(DEFAULT_LIMIT)), List.of());
        }
        build(request);
        return FolderLock.holding(request, job.folder(), () -> debugTest(request, job));
    }

    private static Debugged debugTest(ToolRequest<Input> request, Job job) throws IOException {
        Input input = request.input();
        ListedTest test = find(requireNonNull(input.test()), new CMakeSystem(job).listTests());
        Duration limit = input.limitOr(test.limitUpTo(DEFAULT_LIMIT));
        var notes = new ArrayList<>(test.caveats());
        if (!Collections.disjoint(job.options().sanitizers(), Set.of(Sanitizer.ADDRESS, Sanitizer.LEAK))) {
            notes.add("LeakSanitizer cannot work under gdb, so it is off; `air check` finds leaks.");
        }
        return debug(request, job.tree(), new Subject(test.name(), test.launch(), limit), notes);
    }

    private static Debugged debug(ToolRequest<Input> request, SourceTree tree, Subject subject, List<String> notes)
            throws IOException {
        var investigation = Investigation.of(subject, request.input().questions(), tree, request);
        var faults = new Faults(tree);
        List<Diagnostic> printed = investigation.printed();
        List<Diagnostic> echoes = investigation.isPlaced()
                ? printed.stream().filter(Echoes::isOne).toList()
                : List.of();
        investigation.faultBeside(printed).ifPresent(fault -> Echoes.fold(echoes, faults.add(fault)));
        List<Diagnostic> found = Stream.concat(
                        faults.diagnostics().stream(), printed.stream().filter(other -> !echoes.contains(other)))
                .toList();
        return investigation.report(request.findings().report(found), notes);
    }

    private static Options options(Surroundings request, Input input) {
        return input.building().over(request.config(Options.class));
    }

    private static List<String> shell(Surroundings request, String line) {
        return List.of(request.findProgram("bash").isPresent() ? "bash" : "sh", "-c", line);
    }

    /** The lines of a program that is out of date would mislead. */
    private static void build(ToolRequest<Input> request) {
        Verification built =
                request.tools().call(Stage.BUILD.tool(), request.input().building(), Verification.class);
        if (built.failed()) {
            String firstError = built.diagnostics().stream()
                    .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                    .findFirst()
                    .map(error -> ": " + (error.file() == null ? "" : error.file() + ":" + error.line() + ": ")
                            + error.message())
                    .orElse("");
            throw new AirException(ErrorKinds.TOOL, "the build failed" + firstError + "; `air cpp build` shows all");
        }
    }

    private static ListedTest find(String name, List<ListedTest> tests) {
        ListedTest test = tests.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> unknown(name, tests.stream().map(ListedTest::name).toList()));
        if (test.launch().command().isEmpty()) {
            throw new AirException(ErrorKinds.TOOL, "CTest cannot find the program of the test " + name);
        }
        return test;
    }

    private static AirException unknown(String name, List<String> names) {
        String likeliest = names.stream()
                .sorted(Comparator.comparing(other -> !other.contains(name) && !name.contains(other)))
                .limit(MOST_NAMED)
                .collect(joining(", ", "it has ", names.size() > MOST_NAMED ? ", ..." : ""));
        return new AirException(
                ErrorKinds.USAGE,
                "CTest has no test named " + name + "; " + (names.isEmpty() ? "give a `command` instead" : likeliest));
    }
}
