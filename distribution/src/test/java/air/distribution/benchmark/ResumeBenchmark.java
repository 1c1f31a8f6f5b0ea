package air.distribution.benchmark;

import static air.distribution.benchmark.Measures.median;
import static air.distribution.benchmark.Measures.print;
import static air.distribution.benchmark.Measures.seconds;

import air.distribution.Air;
import air.host.project.Disk;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.Turn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Measures {@code air run --continue} on a long, often compacted session, beside a run in a new one. */
final class ResumeBenchmark {

    private static final int EVENTS = 200_000;
    private static final int TURNS_A_RUN = 400;
    private static final int ROUNDS = 9;
    private static final int WINDOW = 30_000;

    private final Air air;

    ResumeBenchmark(Path folder) {
        this.air = new Air(folder.resolve("resume"))
                .rooted()
                .with("AIR_JAVA_OPTS", "-Xmx256m")
                .with("AIR_MODEL", "openai/m");
    }

    void run() throws Exception {
        Files.writeString(air.project().resolve("a.cpp"), "int answer() { return 42; }\n".repeat(20));
        Disk.replace(
                Disk.makeFolder(air.home()).resolve("config.yaml"),
                "providers: {openai: {context_window: " + WINDOW + "}}");
        String session = air.json("session", "new").path("id").asText();
        while (count(session, "*") < EVENTS) {
            var turnsLeft = new AtomicInteger(TURNS_A_RUN);
            time(
                    request -> !request.toolNames().isEmpty() && turnsLeft.getAndDecrement() > 0
                            ? Turn.call("fs_read", "{\"path\": \"a.cpp\"}")
                            : Turn.text("Done."),
                    "--session",
                    session);
        }
        print("%,d events, with %d compactions", count(session, "*"), count(session, "summary.created"));
        var resumed = new ArrayList<Double>();
        var fresh = new ArrayList<Double>();
        for (int round = 0; round < ROUNDS; round++) {
            resumed.add(time(request -> Turn.text("Done."), "--session", session));
            fresh.add(time(request -> Turn.text("Done.")));
        }
        print(
                "continued %.2f s, new %.2f s, ratio %.2f",
                median(resumed), median(fresh), median(resumed) / median(fresh));
    }

    private double time(Function<ModelRequest, Turn> answer, String... options) throws Exception {
        try (ScriptedModel model = ScriptedModel.start().otherwise(answer)) {
            model.variables().forEach(air::with);
            return seconds(() -> air.json(
                    Stream.concat(Stream.of("run", "Go"), Stream.of(options)).toArray(String[]::new)));
        }
    }

    private long count(String session, String types) {
        return Long.parseLong(air.sql(session, "SELECT count(*) FROM events WHERE type GLOB '" + types + "'")
                .get(0));
    }
}
