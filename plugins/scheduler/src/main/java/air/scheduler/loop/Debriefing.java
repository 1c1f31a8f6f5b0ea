package air.scheduler.loop;

import static java.util.Objects.requireNonNull;

import air.engine.api.Engine;
import air.scheduler.tasks.Ledger;
import air.scheduler.tasks.Task;
import air.scheduler.tasks.TaskEvents;
import air.scheduler.tasks.WorkerResult;
import air.scheduler.workers.Ending;
import air.spi.Request;
import air.spi.approvals.Approval;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import air.spi.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Records how a worker has ended, and what follows from that for its task. */
record Debriefing(Request request, Ledger ledger, Narrator narrator, Setbacks setbacks) {

    /** Closes the attempts of a scheduler that died while this one waited for its turn. */
    void closeOrphans() {
        ledger.change(() -> ledger.board().all().stream()
                .filter(task -> task.stage() == Task.Stage.RUNNING)
                .map(task -> ledger.about(task).interrupted("its scheduler died"))
                .toList());
        ledger.change(() -> ledger.board().unsettled().stream()
                .filter(ledger::hasWorker)
                .map(task -> ledger.about(task).agentLost(TaskEvents.Loss.PROCESS_EXIT_WITHOUT_RESULT, null))
                .toList());
    }

    /** The worker's end and what follows for its task are one transaction. */
    void conclude(Task task, Ending ending) {
        ledger.change(() -> {
            var events = new ArrayList<NewEvent>();
            if (ledger.hasWorker(task)) {
                events.add(endOfAgent(task, ending));
            }
            if (task.stage() == Task.Stage.RUNNING) {
                events.addAll(consequences(task, ending));
            } else {
                narrator.tell(task, Terminal.Tone.WARY, "stopped", task.reason());
            }
            return events;
        });
        if (task.stage() != Task.Stage.PARKED
                && !(ending instanceof Ending.Reported reported && reported.parking() == null)) {
            ledger.endRuns(task, "its worker has gone");
        }
    }

    private NewEvent endOfAgent(Task task, Ending ending) {
        TaskEvents events = ledger.about(task);
        if (ending instanceof Ending.Lost lost) {
            return events.agentLost(lost.loss(), lost.lastHeartbeat());
        }
        if (ending instanceof Ending.Stopped) {
            return events.agentCancelled("the scheduler stopped it");
        }
        return errorOf(task, ending)
                .map(events::agentFailed)
                .orElseGet(() -> events.agentCompleted(
                        ((Ending.Reported) ending).result().summary()));
    }

    private List<NewEvent> consequences(Task task, Ending ending) {
        TaskEvents events = ledger.about(task);
        if (ending instanceof Ending.Stopped) {
            narrator.tell(task, Terminal.Tone.WARY, "interrupted", "");
            return List.of(events.interrupted("the scheduler was interrupted"));
        }
        if (ending instanceof Ending.Reported reported) {
            if (reported.parking() != null) {
                return park(task, reported.parking());
            }
            if (reported.result().status() == WorkerResult.Status.COMPLETED) {
                return List.of(events.delivered(reported.result()));
            }
            if (reported.result().status() == WorkerResult.Status.BLOCKED) {
                return hinder(task, requireNonNull(reported.error()));
            }
        }
        AirError error = errorOf(task, ending).orElseThrow();
        boolean denied = task.parking()
                .flatMap(parking -> request.approvals().find(parking.approvalId()))
                .filter(approval -> approval.status() == Approval.Status.DENIED)
                .isPresent();
        return setbacks.failure(task, error, denied || error.kind().equals(ErrorKinds.PERMISSION));
    }

    private List<NewEvent> park(Task task, Task.Parking parking) {
        String id = parking.approvalId();
        String reason = request.approvals().find(id).orElseThrow().reason();
        narrator.tell(task, Terminal.Tone.WARY, "waits for `air approve " + id + "`", reason);
        TaskEvents events = ledger.about(task);
        return List.of(events.asking(reason, id), events.parked(parking));
    }

    /** A run that could not go on here, as for a missing key, keeps its place and its verdict. */
    private List<NewEvent> hinder(Task task, AirError error) {
        Stream<NewEvent> kept = task
                .parking()
                .filter(parking -> Engine.of(request).isOpen(parking.requestId()))
                .map(ledger.about(task)::parked)
                .stream();
        return Stream.concat(kept, setbacks.lack(task, error, "").stream()).toList();
    }

    private static Optional<AirError> errorOf(Task task, Ending ending) {
        if (ending instanceof Ending.Reported reported) {
            return Optional.ofNullable(reported.error());
        }
        return Optional.of(
                ending instanceof Ending.Lost lost
                        ? AirError.of(ErrorKinds.INTERRUPTED, lost.explanation())
                        : AirError.of(
                                ErrorKinds.TIMEOUT,
                                "it reached its hard_timeout_ms of "
                                        + task.spec().constraints().hardTimeoutMs()));
    }
}
