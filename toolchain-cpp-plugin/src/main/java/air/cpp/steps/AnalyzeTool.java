package air.cpp.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import air.cpp.cmake.CompilationDatabase;
import air.cpp.cppcheck.CppcheckReport;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.SourceTree;
import air.spi.processes.ProcessSpec;
import air.spi.verification.Outcome;
import air.spi.verification.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code cpp.analyze}: runs cppcheck on the project's own translation units. Its findings fail nothing. */
public final class AnalyzeTool extends CppTool {
    private static final int MOST_NAMED_FILES = 3;
    private static final Pattern CHECKING = Pattern.compile("Checking (?:.*/)?(?<file>.+) \\.\\.\\.");

    record Analyzed(String analyzer, int units, int findings) {}

    @Override
    Verification run(Job job) throws IOException {
        return job.has("cppcheck")
                ? job.onceConfigured(Stage.ANALYZE, AnalyzeTool::analyze)
                : Stage.ANALYZE.skipped(job.missing("cppcheck"));
    }

    private static Verification analyze(Job job) throws IOException {
        SourceTree tree = job.tree();
        CompilationDatabase own = CompilationDatabase.in(job.folder().path())
                .only(source -> Files.exists(source)
                        && tree.place(source.toString(), null, null).own());
        if (own.units().isEmpty()) {
            return Stage.ANALYZE.skipped(
                    "no compile_commands.json in " + job.folderName() + " lists a source of the project");
        }
        var faults = new Faults(tree);
        var report = new CppcheckReport(faults);
        var run = StageRun.of(job, Stage.ANALYZE, cppcheck(job, own), faults, result -> {
            if (result.errorOutput().isPresent()) {
                report.read(result.errorOutput().get().file());
            }
        });
        var analyzed = new Analyzed(
                "cppcheck", own.units().size(), run.result().diagnostics().size());
        if (!run.result().succeeded()) {
            return run.conclude(Outcome.SKIPPED, StageRun.ending(job, "cppcheck", run.result()), analyzed);
        }
        if (!report.isWhole()) {
            return run.conclude(Outcome.SKIPPED, "cppcheck's report cannot be read to its end", analyzed);
        }
        String findings = analyzed.findings() == 0 ? "no findings" : Summary.counted(analyzed.findings(), "finding");
        return run.conclude(Outcome.PASSED, findings + " in " + Summary.counted(analyzed.units(), "file"), analyzed)
                .withNotes(notes(report.notUnderstood()));
    }

    private static ProcessSpec cppcheck(Job job, CompilationDatabase units) throws IOException {
        UUID folderKey = UUID.nameUUIDFromBytes(job.folder().path().toString().getBytes(UTF_8));
        Path cache = Files.createDirectories(job.request().dataFolder().resolve("cppcheck-" + folderKey));
        List<String> command = List.of(
                "cppcheck",
                "--project=" + units.writeInto(cache),
                "--cppcheck-build-dir=" + cache,
                "--enable=warning,performance,portability",
                "--library=googletest",
                "--inline-suppr",
                "--max-configs=1",
                "--xml",
                "-j" + job.options().jobsOrProcessors());
        return job.untranslated(command, AnalyzeTool::progress);
    }

    private static Optional<String> progress(String line) {
        Matcher checking = CHECKING.matcher(line);
        return checking.matches() ? Optional.of(checking.group("file")) : Optional.empty();
    }

    private static List<String> notes(List<String> notUnderstood) {
        int unnamed = notUnderstood.size() - MOST_NAMED_FILES;
        String files = notUnderstood.stream().limit(MOST_NAMED_FILES).collect(joining(", "))
                + (unnamed > 0 ? " and " + unnamed + " more" : "");
        return notUnderstood.isEmpty()
                ? List.of()
                : List.of("The analysis is incomplete: cppcheck could not parse " + files + ".");
    }
}
