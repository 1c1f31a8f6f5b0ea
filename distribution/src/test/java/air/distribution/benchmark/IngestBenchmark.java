package air.distribution.benchmark;

import static air.distribution.Workload.SESSION;
import static air.distribution.benchmark.Measures.median;
import static air.distribution.benchmark.Measures.print;
import static air.distribution.benchmark.Measures.seconds;

import air.distribution.Air;
import air.distribution.Workload;
import air.host.Host;
import air.host.project.Disk;
import air.host.transfer.Import;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measures ingesting beside bare SQLite, and how the commands scale. */
final class IngestBenchmark {
    private static final String WRITER = "evt";
    private static final int RATE_EVENTS = 200_000;
    private static final int WARM_UP_ROUNDS = 2;
    private static final int ROUNDS = 9;
    private static final int SCALE_ROUNDS = 3;

    private final Path folder;

    IngestBenchmark(Path folder) {
        this.folder = folder;
    }

    void rate() throws Exception {
        Path input = Workload.write(folder.resolve("rate.ndjson"), WRITER, RATE_EVENTS);
        Path opening = Workload.write(folder.resolve("opening.ndjson"), WRITER, 0);
        var baseline = new BareInserts(WRITER, RATE_EVENTS);
        var ratios = new ArrayList<Double>();
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            var ours = new Air(folder.resolve("air"));
            var bare = new Air(folder.resolve("bare"));
            ingest(bare, opening);
            ingest(ours, opening);
            double bareSeconds = seconds(() -> baseline.writeTo(bare.database(SESSION)));
            double ourSeconds = seconds(() -> ingest(ours, input));
            if (round >= 0) {
                ratios.add(bareSeconds / ourSeconds);
                print(
                        "Air %,.0f events/s, bare %,.0f, ratio %.2f",
                        RATE_EVENTS / ourSeconds, RATE_EVENTS / bareSeconds, bareSeconds / ourSeconds);
            } else {
                requireSameRows(ours, bare);
            }
            Disk.deleteTree(ours.project());
            Disk.deleteTree(bare.project());
        }
        print("median ratio %.2f", median(ratios));
    }

    void scale() throws Exception {
        Map<String, List<Double>> small = timeCommands(100_000);
        Map<String, List<Double>> large = timeCommands(1_000_000);
        small.forEach((command, times) -> print(
                "%s: %.1f s for 100,000 events, %.1f s for 1,000,000, ratio %.1f",
                command, median(times), median(large.get(command)), median(large.get(command)) / median(times)));
    }

    private Map<String, List<Double>> timeCommands(int events) throws Exception {
        Path input = Workload.write(folder.resolve("scale.ndjson"), WRITER, events);
        var times = new LinkedHashMap<String, List<Double>>();
        for (int round = 0; round < SCALE_ROUNDS; round++) {
            Air air = new Air(folder.resolve("scale"))
                    .rooted()
                    .with("AIR_JAVA_OPTS", "-Xmx128m")
                    .with("INPUT", input.toString());
            for (String command :
                    List.of("events ingest <\"$INPUT\"", "events list --json >/dev/null", "session verify")) {
                double seconds = seconds(
                        () -> air.other("sh", "-c", "\"$AIR\" " + command).expect(0));
                times.computeIfAbsent(command, key -> new ArrayList<>()).add(seconds);
            }
            if (!air.sql(SESSION, "SELECT count(*) FROM events").equals(List.of(String.valueOf(events + 1)))) {
                throw new IllegalStateException("the session does not hold the workload");
            }
            Disk.deleteTree(air.project());
        }
        return times;
    }

    private static void ingest(Air air, Path input) throws IOException {
        try (Host host = air.openHost();
                InputStream in = Files.newInputStream(input)) {
            new Import(host.sessions(), events -> {}).run(in, () -> false);
        }
    }

    /** The comparison only holds if both wrote the same. */
    private static void requireSameRows(Air ours, Air bare) {
        String digest = """
                SELECT hex(sha3_query('SELECT * FROM messages; SELECT * FROM tool_runs; SELECT * FROM diagnostics;
                    SELECT seq, id, type, timestamp, source_json, route_text, tool_run_id, payload_json FROM events'))""";
        if (!ours.sql(SESSION, digest).equals(bare.sql(SESSION, digest))) {
            throw new IllegalStateException("the baseline does not write what Air writes");
        }
    }
}
