package air.doctor;

import air.doctor.Check.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Checks, each with its latest result. */
final class Examination {

    /** Enough that hanging plugins wait out one time limit together, and too few to starve a healthy one. */
    private static final int MOST_AT_ONCE = 16;

    private final List<Entry> entries = new ArrayList<>();

    private record Entry(Check check, Result result) {}

    /** Runs checks side by side. */
    void run(List<Check> checks) throws InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(MOST_AT_ONCE);
        try {
            List<Future<Entry>> running = checks.stream()
                    .map(check -> threads.submit(() -> new Entry(check, check.run())))
                    .toList();
            for (Future<Entry> entry : running) {
                entries.add(entry.get());
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    void run(Check check) {
        entries.add(new Entry(check, check.run()));
    }

    /** Runs all that found something again, since one fix may mend what another check saw. */
    void repeat() throws InterruptedException {
        List<Entry> troubled = entries.stream()
                .filter(entry -> !entry.result().findings().isEmpty())
                .toList();
        entries.removeAll(troubled);
        run(troubled.stream().map(Entry::check).toList());
    }

    List<Result> results() {
        return entries.stream().map(Entry::result).toList();
    }

    List<Finding> findings() {
        return results().stream()
                .flatMap(result -> result.findings().stream())
                .distinct()
                .toList();
    }
}
