package air.scheduler.loop;

import air.engine.api.Check;
import air.engine.api.Engine;
import air.engine.api.RunObserver;
import air.engine.api.RunResult;
import air.engine.api.RunSpec;
import air.scheduler.tasks.Task;
import air.scheduler.tasks.TaskSpec;
import air.scheduler.workers.Assignment;
import air.spi.Fork;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A verification of the project after a merge. Tasks that call for equal ones share a run.
 *
 * @param lines the commands; with none, the project's own verification
 * @param userLines those of them that run unasked
 * @param required false if it only records that nothing was checked
 */
record ProjectCheck(List<String> lines, List<String> userLines, boolean required, boolean fallbackAllowed) {

    record Finding(List<Check> checks, @Nullable AirError failure) {

        static final Finding NONE = new Finding(List.of(), null);

        List<String> evidence() {
            return checks.stream()
                    .flatMap(check -> check.evidenceRefs().stream())
                    .toList();
        }

        /** The diagnostics and the failed tests. It is empty if the check could not be made. */
        String explanation() {
            return failure == null || failure.detail() == null
                    ? ""
                    : failure.detail().path("explanation").asText();
        }
    }

    private record Options(int jobs) {}

    private record Gate(List<String> verify, Options options, boolean required, boolean fallbackAllowed) {}

    /** Work that has changed nothing needs none. The worker's own gate has already held it to {@code fallback_allowed}. */
    static Optional<ProjectCheck> after(Task task) {
        boolean idle = task.spec().type().writes()
                && task.result().orElseThrow().changedFiles().isEmpty()
                && task.setback().isEmpty();
        return idle ? Optional.empty() : of(task, true);
    }

    /** Work that the user did has had no gate, so this one stands for it. */
    static ProjectCheck ofHandwork(Task task) {
        boolean fallbackAllowed = task.spec().verification().fallbackAllowed()
                || !task.spec().type().writes();
        return of(task, fallbackAllowed)
                .orElseGet(() -> new ProjectCheck(List.of(), List.of(), false, fallbackAllowed));
    }

    /** A model's lines were permitted in the workspace only. A task that cannot write has had no gate, so its commands run here. */
    private static Optional<ProjectCheck> of(Task task, boolean fallbackAllowed) {
        TaskSpec.Checks checks = task.spec().verification();
        List<String> own = task.userLines();
        if (!task.spec().type().writes()) {
            return checks.commands().isEmpty()
                    ? Optional.empty()
                    : Optional.of(new ProjectCheck(checks.commands(), own, true, fallbackAllowed));
        }
        return checks.required() || !own.isEmpty()
                ? Optional.of(new ProjectCheck(own, own, true, fallbackAllowed))
                : Optional.empty();
    }

    Finding run(Request request, int compileJobs) {
        var gate = new Gate(lines, new Options(compileJobs), required, fallbackAllowed);
        RunSpec spec = RunSpec.of(Assignment.VERIFICATION, request.json().write(gate))
                .withUserLines(userLines)
                .nested();
        try (Fork.Opened own = request.fork().open()) {
            RunResult run = Engine.of(own).run(spec, RunObserver.NONE);
            return new Finding(run.verification(), run.error().orElse(null));
        } catch (AirException e) {
            return new Finding(List.of(), e.error());
        }
    }
}
