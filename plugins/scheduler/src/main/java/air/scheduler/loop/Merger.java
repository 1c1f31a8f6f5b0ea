package air.scheduler.loop;

import air.scheduler.tasks.Ledger;
import air.scheduler.tasks.Task;
import air.scheduler.tasks.TaskEvents;
import air.scheduler.tasks.TaskSpec;
import air.scheduler.tasks.Work;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import air.spi.terminal.Terminal;
import air.spi.tools.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Moves one task's work into the project, or out again, through the workspace plugin's tools. */
record Merger(Request request, Ledger ledger, Narrator narrator, Setbacks setbacks) {

    private record Merge(String workspaceId, List<String> allowedPaths, List<String> deniedPaths) {}

    private record Undo(String workspaceId) {}

    record Merged(
            Status status,
            List<String> changedFiles,
            List<String> conflictFiles,
            @Nullable Resolution suggestedResolution,
            @Nullable String diffArtifactId,
            String text) {}

    enum Status {
        MERGED,
        CONFLICTED,
        DIRTY,
        OUT_OF_SCOPE
    }

    enum Resolution {
        RETRY_SERIAL,
        USER_DECISION
    }

    /** The ledger is locked throughout, so a task is either cancelled or merged. After a crash, the tool merges nothing twice. */
    void merge(Task task) {
        ledger.advance(task, Task.Stage.DELIVERED, events -> {
            if (!task.spec().type().writes()) {
                return List.of(events.merged(List.of(), null));
            }
            TaskSpec.Scope scope = task.spec().scope();
            ToolResult result = request.tools()
                    .call(
                            "workspace.merge",
                            new Merge(
                                    task.work().unmerged().orElseThrow().workspaceId(),
                                    scope.allowedPaths(),
                                    scope.deniedPaths()));
            AirError error = result.error();
            if (error != null) {
                return hindered(task, error, "its work cannot be merged: ");
            }
            return consequences(task, request.json().read(result.orElseThrow(), Merged.class));
        });
    }

    /** What follows if a task's merged work has left the project again, as by a stash. Empty while it is there. */
    Optional<List<NewEvent>> lapse(Task task) {
        Optional<Work.Workspace> workspace = task.work().merged();
        if (workspace.isEmpty()) {
            return Optional.empty();
        }
        ToolResult result = request.tools()
                .call("workspace.merge", new Merge(workspace.get().workspaceId(), List.of(), List.of()));
        AirError error = result.error();
        if (error != null) {
            return Optional.of(hindered(task, error, "its work cannot be found in the project: "));
        }
        return Optional.of(request.json().read(result.orElseThrow(), Merged.class))
                .filter(again -> again.status() != Status.MERGED)
                .map(again -> setbacks.block(
                        task,
                        TaskEvents.Blocker.USER_DECISION,
                        again.text(),
                        "Once its work is there, or that merge is undone, run `air task run`. `air task retry "
                                + task.id() + "` has it done again."));
    }

    /**
     * The merge that has brought a workspace's work into the project. It changes nothing.
     *
     * @throws AirException if the project lacks some of that work now
     */
    Merged standingMergeOf(Work.Workspace merged) {
        Merged again = request.tools()
                .call("workspace.merge", new Merge(merged.workspaceId(), List.of(), List.of()), Merged.class);
        if (again.status() != Status.MERGED) {
            throw new AirException(ErrorKinds.TOOL, again.text());
        }
        return again;
    }

    /** Says whether the task is back to where it was before its merge. Later edits may be in the way. */
    boolean undo(Task task) {
        ledger.advance(task, Task.Stage.MERGED, events -> {
            request.tools()
                    .call(
                            "workspace.undo",
                            new Undo(task.work().merged().orElseThrow().workspaceId()));
            return List.of();
        });
        ledger.follow();
        boolean undone = task.stage() == Task.Stage.DELIVERED;
        if (undone) {
            narrator.tell(task, Terminal.Tone.WARY, "merge undone", "");
        }
        return undone;
    }

    /** The task is done again, alone, or else put to the user. */
    List<NewEvent> conflict(Task task, AirError error) {
        var events = new ArrayList<>(setbacks.failure(task, error, false));
        if (!task.hasBudgetAfterFailure()) {
            events.add(ledger.about(task)
                    .blocked(
                            TaskEvents.Blocker.USER_DECISION,
                            error.message(),
                            "`air workspace diff %s` shows its side. `air task retry %s` has it done again, alone and from the merged state. If you merge it yourself, run `air task complete %2$s`."
                                    .formatted(
                                            task.work().unmerged().orElseThrow().workspaceId(), task.id())));
        }
        return events;
    }

    private List<NewEvent> hindered(Task task, AirError error, String context) {
        return request.cancellation().isCancelled() ? List.of() : setbacks.lack(task, error, context);
    }

    /** The user may be at work in its workspace, so that is left as it is. */
    private List<NewEvent> awaitUser(Task task, Merged merged) {
        return setbacks.block(
                task,
                TaskEvents.Blocker.USER_DECISION,
                merged.text(),
                "Its work is kept, and the next `air task run` merges it if it can. After `air workspace abandon "
                        + task.work().unmerged().orElseThrow().workspaceId() + "` it is done again instead.");
    }

    private List<NewEvent> consequences(Task task, Merged merged) {
        return switch (merged.status()) {
            case MERGED -> {
                int files = merged.changedFiles().size();
                narrator.tell(task, Terminal.Tone.PLAIN, "merged", files + (files == 1 ? " file" : " files"));
                yield List.of(ledger.about(task).merged(merged.changedFiles(), merged.diffArtifactId()));
            }
            case DIRTY -> awaitUser(task, merged);
            case OUT_OF_SCOPE -> setbacks.failure(task, AirError.of("out_of_scope", merged.text()), false);
            case CONFLICTED ->
                merged.suggestedResolution() == Resolution.USER_DECISION
                        ? awaitUser(task, merged)
                        : conflict(
                                task,
                                AirError.of(
                                        Task.MERGE_CONFLICT,
                                        "its changes to " + String.join(", ", merged.conflictFiles())
                                                + " conflict with what the project has gained meanwhile"));
        };
    }
}
