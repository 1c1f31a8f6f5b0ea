package air.distribution;

import static air.distribution.Workload.SESSION;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.events.SessionFormat;
import air.host.json.Json;
import air.host.registry.CoreEvent;
import air.host.sessions.Producer;
import air.host.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Kills real processes. {@code -Dair.kills=200} runs the long form. */
@Execution(ExecutionMode.CONCURRENT)
class CrashTest {
    private static final int KILLS = Integer.getInteger("air.kills", 6);
    private static final int KILLS_PER_PROJECT = 6;
    private static final int EVENTS = 12_000;
    private static final int OPEN_RUNS = 300;
    private static final long ACK_BYTES = 32;

    @TempDir
    private Path folder;

    private final Random random = new Random(9);

    private enum Moment {
        DURING_RECOVERY,
        AFTER_SOME_ACKNOWLEDGEMENTS,
        ANY_TIME
    }

    @Slow
    @Test
    void whatWasAcknowledgedSurvivesAKillAtAnyMoment() throws Exception {
        var moments = new ArrayDeque<>(List.of(Moment.values()));
        long acknowledged = 0;
        int interruptedRecoveries = 0;
        int finishedFirst = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            var air = new Air(folder.resolve("project" + kill / KILLS_PER_PROJECT)).inThisJvm();
            Moment moment = moments.remove();
            moments.add(moment);
            leaveOpenWork(air, "open" + kill);
            Path input = Workload.write(folder.resolve("input.ndjson"), "w" + kill, EVENTS);
            Path acks = folder.resolve("acks.ndjson");

            Process ingest = air.command("events", "ingest", "--ack", input.toString())
                    .redirectOutput(acks.toFile())
                    .redirectError(folder.resolve("errors.txt").toFile())
                    .start();
            await(moment, air, ingest, acks);
            finishedFirst += ingest.destroyForcibly().waitFor() == 0 ? 1 : 0;

            long stillOpen = openRuns(air);
            interruptedRecoveries += stillOpen > 0 && stillOpen < OPEN_RUNS ? 1 : 0;
            assertThat(air.json("session", "verify", SESSION).path("problems"))
                    .as("after kill %d", kill)
                    .isEmpty();
            assertThat(openRuns(air)).isZero();
            acknowledged += assertAllStored(air, acks);
        }

        assertThat(acknowledged).isPositive();
        System.out.printf(
                "%d kills (%d inside recovery, %d too late); all %d acknowledged events were there%n",
                KILLS, interruptedRecoveries, finishedFirst, acknowledged);
    }

    @Test
    void aSyncComesBeforeEachAcknowledgement() throws IOException {
        var air = new Air(folder);
        air.needs("strace");
        Path input = Workload.write(folder.resolve("input.ndjson"), "w", 2000);
        Path trace = folder.resolve("trace.txt");

        air.other(
                        "sh",
                        "-c",
                        "strace -f -y --seccomp-bpf -e trace=write,pwrite64,fsync,fdatasync -o \"$0\" \"$AIR\" events ingest --ack \"$1\"",
                        trace.toString(),
                        input.toString())
                .expect(0);

        String calls =
                Files.readAllLines(trace).stream().map(CrashTest::letterOf).collect(joining());
        assertThat(calls).as("w writes the log, s syncs it, A acknowledges").matches("([ws]*sA){8,}[ws]*");
    }

    @Slow
    @Test
    void fourWritersOfOneSessionLoseNothing() throws Exception {
        var air = new Air(folder).inThisJvm();
        var writers = new ArrayList<Callable<Air.Result>>();
        for (int writer = 0; writer < 4; writer++) {
            Path input = Workload.write(folder.resolve(writer + ".ndjson"), "w" + writer, 5000);
            writers.add(() -> air.inAProcess("events", "ingest", input.toString(), "--json"));
        }
        ExecutorService together = Executors.newFixedThreadPool(writers.size());

        long accepted = 0;
        for (Future<Air.Result> result : together.invokeAll(writers)) {
            assertThat(result.get().expect(0).err()).isEmpty();
            accepted += result.get().json().path("accepted").asLong();
        }
        together.shutdown();

        assertThat(accepted).isEqualTo(20_001);
        assertThat(air.json("session", "show").path("events").asLong()).isEqualTo(20_001);
        air.json("session", "verify");
    }

    private static String letterOf(String call) {
        if (call.matches("\\d+ +write\\(1<.*\\\\\"id\\\\\".*")) {
            return "A";
        }
        if (!call.contains("session.db-wal>")) {
            return "";
        }
        return call.contains("sync(") ? "s" : "w";
    }

    private void await(Moment moment, Air air, Process ingest, Path acks) throws InterruptedException {
        long enough = ACK_BYTES * (1 + random.nextInt(EVENTS * 3 / 4));
        int leftOpen = OPEN_RUNS - random.nextInt(OPEN_RUNS * 2 / 3);
        switch (moment) {
            case ANY_TIME -> Thread.sleep(random.nextInt(1800));
            case DURING_RECOVERY -> whileRunning(ingest, () -> openRuns(air) >= leftOpen);
            case AFTER_SOME_ACKNOWLEDGEMENTS ->
                whileRunning(ingest, () -> acks.toFile().length() < enough);
        }
    }

    private void whileRunning(Process process, BooleanSupplier tooEarly) throws InterruptedException {
        while (process.isAlive() && tooEarly.getAsBoolean()) {
            Thread.sleep(2);
        }
        Thread.sleep(random.nextInt(10));
    }

    /** Gives the next start something to recover. */
    private static void leaveOpenWork(Air air, String name) {
        try (Host host = air.openHost()) {
            Story.ingest(host, List.of(Workload.opening()));
            Producer dying = host.sessions().open(SESSION).system();
            dying.emit(IntStream.range(0, OPEN_RUNS)
                    .mapToObj(run -> Json.object()
                            .put("tool_run_id", name + "-" + run)
                            .put("tool_name", "left")
                            .putNull("input_json"))
                    .map(CoreEvent.TOOL_STARTED::with)
                    .toList());
        }
    }

    private static long openRuns(Air air) {
        try (Database database = SessionFormat.open(air.database(SESSION))) {
            return database.number("SELECT count(*) FROM tool_runs WHERE id GLOB 'open*' AND status = 'running'");
        }
    }

    private static long assertAllStored(Air air, Path acks) throws IOException {
        List<String> whole = Files.readAllLines(acks).stream()
                .filter(line -> line.endsWith("}"))
                .toList();
        try (Database database = SessionFormat.open(air.database(SESSION))) {
            assertThat(whole)
                    .map(Air::parse)
                    .allMatch(ack -> database.exists(
                            "SELECT 1 FROM events WHERE seq = ? AND id = ?",
                            ack.path("seq").asLong(),
                            ack.path("id").asText()));
        }
        return whole.size();
    }
}
