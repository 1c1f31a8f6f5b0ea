package air.scheduler.workers;

import static java.util.Objects.requireNonNullElse;

import air.engine.api.RunSpec;
import air.scheduler.tasks.TaskSpec;
import air.spi.JsonBinding;
import air.spi.tools.Mandate;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one line that a worker is sent: its task, with the role and the scope that are in that.
 *
 * @param userLines the verification commands that run unasked
 * @param resumedRun the run to go on with, after a verdict
 */
public record Assignment(
        String sessionId,
        String agentId,
        TaskSpec task,
        String prompt,
        List<String> userLines,
        Path workingRoot,
        @Nullable String model,
        @Nullable String resumedRun) {

    public static final String RESUME_COMMAND = "task resume";

    /** The chain that is the completion gate alone. */
    public static final String VERIFICATION = "verification";

    private static final int WORDS_OF_NOTES = 600;

    private record Input(
            String prompt,
            int words,
            TaskSpec task,
            List<String> verify,
            boolean required,
            boolean fallbackAllowed,
            boolean ifNeeded) {}

    /** A task's run, whose chain ends at the gate if it can change files. */
    public static RunSpec runOf(TaskSpec task, @Nullable String model, String prompt, JsonBinding json) {
        TaskSpec.Checks checks = task.verification();
        RunSpec run = RunSpec.of(
                        requireNonNullElse(task.chain(), task.type().chain),
                        json.write(new Input(
                                prompt,
                                WORDS_OF_NOTES,
                                task,
                                checks.commands(),
                                checks.required(),
                                checks.fallbackAllowed(),
                                true)))
                .withModel(model)
                .withMaxTurns(task.constraints().maxTurns())
                .resumedBy(RESUME_COMMAND);
        return task.chain() != null && task.type().writes() ? run.followedBy(VERIFICATION) : run;
    }

    Mandate mandate() {
        return Mandate.of(task.type().role)
                .forTask(task.id())
                .allowing(task.scope().allowedPaths())
                .denying(task.scope().deniedPaths());
    }
}
