package air.doctor;

import air.doctor.Check.Area;
import air.doctor.Check.Result;
import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.health.HealthIssue.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One run of the doctor. */
record Visit(Request request, Kind kind, Consumer<String> announcements) {

    enum Kind {
        /** Quick and read-only, while the user waits for something else. */
        STARTUP,
        CHECKUP,
        REPAIR
    }

    Report run() throws InterruptedException {
        var results = new ArrayList<>(new Bootstrap(request).run());
        boolean blocked = !results.stream().allMatch(Result::isFine);
        try (var journal = new Journal(request, kind)) {
            List<Repair> repairs = List.of();
            if (blocked) {
                results.forEach(result -> journal.found(result.findings()));
            } else {
                Examination examination = examine(journal);
                journal.found(examination.findings());
                if (kind == Kind.REPAIR) {
                    repairs = new Repairs(request, examination, journal, announcements).run();
                }
                results.addAll(examination.results());
            }
            var report = new Report(List.copyOf(results), repairs);
            journal.completed(report);
            // What blocks is reason enough for a record to fail.
            return journal.failure()
                    .filter(failure -> !blocked)
                    .map(failure -> report.with(unrecorded(failure)))
                    .orElse(report);
        }
    }

    private Examination examine(Journal journal) throws InterruptedException {
        var checks = new Checks(request);
        var examination = new Examination();
        if (kind == Kind.STARTUP) {
            checks.quick().forEach(examination::run);
        } else {
            examination.run(checks.thorough());
            if (journal.hasSession()) {
                examination.run(checks::session);
            }
        }
        return examination;
    }

    private static Result unrecorded(AirException failure) {
        String message = "nothing can be recorded in the current session: " + failure.getMessage();
        return new Result(Area.PROJECT, "session", Finding.of(Severity.ERROR, null, message));
    }
}
