package air.scheduler.loop;

import air.scheduler.loop.ProjectCheck.Finding;
import air.scheduler.tasks.Ledger;
import air.scheduler.tasks.Settings;
import air.scheduler.tasks.Task;
import air.scheduler.tasks.TaskEvents;
import air.scheduler.tasks.TaskSpec;
import air.scheduler.tasks.Work;
import air.scheduler.tasks.WorkerResult;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Completes a task whose work the user has brought into the project. Like any other, it needs a passed verification. */
public record Handwork(Request request, Ledger ledger, Narrator narrator) {
    private static final String USER = "user";
    private static final String SUMMARY = "The user brought its work into the project.";

    public void complete(Task task) {
        requireIdle(task);
        requireDependencies(task);
        Optional<Work.Workspace> latest = task.work().unmerged().or(task.work()::merged);
        var merger = new Merger(request, ledger, narrator, new Setbacks(ledger, narrator));
        Optional<Merger.Merged> merge = latest.filter(this::isMerged).map(merger::standingMergeOf);
        Finding finding = verify(task);
        var result = new WorkerResult(
                task.id(),
                USER,
                USER,
                WorkerResult.Status.COMPLETED,
                SUMMARY,
                merge.map(Merger.Merged::changedFiles).orElse(List.of()),
                finding.checks(),
                WorkerResult.risksOf(finding.checks()),
                List.of(),
                List.of(),
                null);
        ledger.change(() -> {
            requireIdle(task);
            requireDependencies(task);
            TaskEvents about = ledger.about(task);
            var events = new ArrayList<NewEvent>(List.of(about.delivered(result)));
            merge.filter(done -> task.work().unmerged().isPresent())
                    .ifPresent(done -> events.add(about.merged(done.changedFiles(), done.diffArtifactId())));
            events.add(about.completedByUser(result, finding.evidence()));
            return events;
        });
        ledger.discard(task, "the user completed the task without it");
    }

    private Finding verify(Task task) {
        int jobs = request.config(Settings.class).shareAmong(1);
        Finding finding = ProjectCheck.ofHandwork(task).run(request, jobs);
        AirError failure = finding.failure();
        if (failure != null) {
            throw new AirException(
                    failure.kind(),
                    (task.id() + " was not completed: " + failure.message() + "\n" + finding.explanation()).strip());
        }
        return finding;
    }

    private boolean isMerged(Work.Workspace workspace) {
        return !request.tables()
                .select(
                        JsonNode.class,
                        "SELECT 1 FROM workspaces WHERE id = ? AND status = 'merged'",
                        workspace.workspaceId())
                .isEmpty();
    }

    private void requireDependencies(Task task) {
        List<String> unmet = task.spec().dependencies().stream()
                .filter(dependency -> dependency.dependencyType() == TaskSpec.Link.HARD)
                .map(TaskSpec.Dependency::dependsOnTaskId)
                .filter(id ->
                        ledger.board().find(id).stream().noneMatch(other -> other.stage() == Task.Stage.COMPLETED))
                .toList();
        if (!unmet.isEmpty()) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "the task " + task.id() + " depends on tasks that have not completed: " + String.join(", ", unmet));
        }
    }

    private void requireIdle(Task task) {
        if (task.isSettled() || ledger.hasWorker(task)) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "the task " + task.id() + (task.isSettled() ? " has ended already" : " has a worker at work"));
        }
    }
}
