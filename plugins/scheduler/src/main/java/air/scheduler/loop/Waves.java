package air.scheduler.loop;

import static java.util.Objects.requireNonNull;

import air.scheduler.loop.ProjectCheck.Finding;
import air.scheduler.tasks.Ledger;
import air.scheduler.tasks.Task;
import air.scheduler.tasks.TaskEvents;
import air.scheduler.tasks.WorkerResult;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import air.spi.terminal.Terminal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Brings delivered work into the project. A wave merges all that has come, and then verifies the project once for all of
 * it. That happens on another thread, while the workers go on and further work waits for the next wave.
 */
final class Waves {

    private final Request request;
    private final Ledger ledger;
    private final Narrator narrator;
    private final Setbacks setbacks;
    private final int compileJobs;
    private final Merger merger;
    private final Map<Task, CompletableFuture<Finding>> wave = new LinkedHashMap<>();

    /** After a wave of several has failed, tasks are merged one at a time, to find the one at fault. */
    private boolean singly;

    Waves(Request request, Ledger ledger, Narrator narrator, int compileJobs) {
        this.request = request;
        this.ledger = ledger;
        this.narrator = narrator;
        this.setbacks = new Setbacks(ledger, narrator);
        this.merger = new Merger(request, ledger, narrator, setbacks);
        this.compileJobs = compileJobs;
    }

    /** The tasks that are on their way into the project. They keep their slots, so the next task starts from their work. */
    List<Task> tasks() {
        return Stream.concat(
                        wave.keySet().stream(),
                        ledger.board().landing().stream().filter(task -> !task.isStalled()))
                .distinct()
                .toList();
    }

    void advance() {
        if (!wave.values().stream().allMatch(CompletableFuture::isDone)) {
            return;
        }
        conclude();
        List<Task> due = tasks();
        singly &= !due.isEmpty();
        if (due.isEmpty() || request.cancellation().isCancelled()) {
            return;
        }
        if (!singly) {
            due.forEach(merger::merge);
        } else if (due.stream().noneMatch(task -> task.stage() == Task.Stage.MERGED)) {
            merger.merge(due.get(0));
        }
        verify();
    }

    /** Leaves the rest to the next run. */
    void abandon() {
        wave.values().forEach(CompletableFuture::join);
        ledger.change(() -> tasks().stream()
                .filter(task -> !task.isSettled())
                .map(task ->
                        ledger.about(task).interrupted("its work is done, and the next run merges and verifies it"))
                .toList());
    }

    /** Tasks that an earlier wave left blocked are checked again too, since this one may have mended the project. */
    private void verify() {
        var checks = new HashMap<ProjectCheck, CompletableFuture<Finding>>();
        CompletableFuture<Finding> last = CompletableFuture.completedFuture(Finding.NONE);
        for (Task task : ledger.board().landing()) {
            if (task.stage() != Task.Stage.MERGED || task.isHeld()) {
                continue;
            }
            ProjectCheck check = ProjectCheck.after(task).orElse(null);
            if (check == null) {
                settle(task, Finding.NONE);
                continue;
            }
            if (!checks.containsKey(check)) {
                last = last.thenApplyAsync(
                        earlier -> check.run(request, compileJobs), work -> new Thread(work, "air-wave").start());
                checks.put(check, last);
            }
            wave.put(task, requireNonNull(checks.get(check)));
            narrator.tell(task, Terminal.Tone.FAINT, "verifying the project", "");
        }
    }

    /** The last suspect's merge is undone. If there are others, the next wave checks them without it. */
    private void conclude() {
        var suspects = new ArrayList<Task>();
        wave.forEach((task, finding) -> {
            if (isSuspect(task, finding.join())) {
                suspects.add(task);
            } else {
                settle(task, finding.join());
            }
        });
        if (!suspects.isEmpty()) {
            Task last = suspects.get(suspects.size() - 1);
            Finding finding = requireNonNull(wave.get(last)).join();
            if (!merger.undo(last)) {
                settle(last, finding);
            } else if (suspects.size() == 1) {
                reject(last, requireNonNull(finding.failure()));
            }
            singly |= suspects.size() > 1;
        }
        wave.clear();
    }

    /** Work that passed this very check in its workspace, and has met other tasks' work since. Else a new attempt is no help. */
    private boolean isSuspect(Task task, Finding finding) {
        return !finding.explanation().isEmpty()
                && !task.isStalled()
                && task.work().merged().isPresent()
                && task.userLines().equals(task.spec().verification().commands())
                && ledger.board().isOvertaken(task);
    }

    private void reject(Task task, AirError failure) {
        var error = AirError.of(Task.SEMANTIC_CONFLICT, "together with other tasks' work, " + failure.message())
                .withDetail(failure.detail());
        ledger.advance(task, Task.Stage.DELIVERED, events -> merger.conflict(task, error));
    }

    private void settle(Task task, Finding finding) {
        AirError failure = finding.failure();
        ledger.advance(task, Task.Stage.MERGED, events -> {
            Optional<List<NewEvent>> lapse = merger.lapse(task);
            if (lapse.isPresent()) {
                return lapse.get();
            }
            if (failure == null) {
                WorkerResult result = task.result().orElseThrow();
                narrator.tell(task, Terminal.Tone.GOOD, "completed", result.summary());
                result.risks().forEach(risk -> narrator.tell(task, Terminal.Tone.WARY, "not verified", risk));
                return List.of(events.completed(finding.evidence()));
            }
            if (failure.kind().equals(ErrorKinds.CANCELLED)) {
                return List.of();
            }
            String context = task.work().merged().isPresent() ? "its work is in the project, but then " : "";
            if (failure.kind().equals(ErrorKinds.PERMISSION)) {
                return setbacks.lack(task, failure, context);
            }
            return setbacks.block(
                    task,
                    TaskEvents.Blocker.USER_DECISION,
                    (context + failure.message() + "\n" + finding.explanation()).strip(),
                    "Mend the project and run `air task run`, or have the task done again from there with `air task retry "
                            + task.id() + "`.");
        });
    }
}
