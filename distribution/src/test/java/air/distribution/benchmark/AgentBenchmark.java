package air.distribution.benchmark;

import static air.distribution.benchmark.Measures.median;
import static air.distribution.benchmark.Measures.print;
import static air.distribution.benchmark.Measures.require;
import static air.distribution.benchmark.Measures.seconds;

import air.distribution.Air;
import air.host.project.Disk;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.Turn;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Measures {@code air run} beside pi, against one model that answers at once. */
final class AgentBenchmark {

    private static final int TURNS = 100;
    private static final int ROUNDS = 11;
    private static final String FILE = "int answer() { return 42; }\n".repeat(20);

    private final Air air;

    /** The call that the model makes in every turn, in each agent's words. */
    private enum Work {
        PROMPT("", "", ""),
        READ("fs_read", "read", "{\"path\": \"a.cpp\"}"),
        SHELL("shell_run", "bash", "{\"command\": \"echo hello\"}");

        private final String ours;
        private final String theirs;
        private final String input;

        Work(String ours, String theirs, String input) {
            this.ours = ours;
            this.theirs = theirs;
            this.input = input;
        }

        Turn answer(ModelRequest request) {
            require(
                    request.results().stream().allMatch(result -> result.text().matches("(?s).*(42|hello).*")),
                    "a call has failed");
            return this == PROMPT || request.replies() == TURNS
                    ? Turn.text("Done.")
                    : Turn.call(request.toolNames().contains(ours) ? ours : theirs, input);
        }
    }

    AgentBenchmark(Path folder) {
        this.air = new Air(folder.resolve("agent"))
                .rooted()
                .with("AIR_JAVA_OPTS", "")
                .with("PI_OFFLINE", "1")
                .with("PI_SKIP_VERSION_CHECK", "1");
    }

    void run() throws Exception {
        require(
                NetworkInterface.networkInterfaces()
                        .allMatch(card -> card.getName().equals("lo")),
                "pi is only run with no network but loopback");
        Files.writeString(air.project().resolve("a.cpp"), FILE);
        Disk.replace(
                Disk.makeFolder(air.home()).resolve("config.yaml"), "providers: {openai: {context_window: 1000000}}");
        var ours = new EnumMap<Work, List<Double>>(Work.class);
        var theirs = new EnumMap<Work, List<Double>>(Work.class);
        // The first round warms the mock and the caches, and does not count.
        for (int round = 0; round <= ROUNDS; round++) {
            for (Work work : Work.values()) {
                double our = time(work, "sh", "-c", "exec \"$AIR\" run Go --model openai/m");
                double their = time(work, "pi", "--provider", "mock", "--model", "m", "-p", "Go");
                if (round > 0) {
                    ours.computeIfAbsent(work, key -> new ArrayList<>()).add(our);
                    theirs.computeIfAbsent(work, key -> new ArrayList<>()).add(their);
                }
            }
        }
        for (Work work : Work.values()) {
            double our = cost(work, ours);
            double their = cost(work, theirs);
            print("%s: Air %.1f ms, pi %.1f ms, ratio %.2f", work, our, their, our / their);
        }
    }

    /** Of a whole prompt, or of what one more turn adds to that. */
    private static double cost(Work work, Map<Work, List<Double>> seconds) {
        double prompt = median(seconds.get(Work.PROMPT));
        return 1000 * (work == Work.PROMPT ? prompt : (median(seconds.get(work)) - prompt) / TURNS);
    }

    private double time(Work work, String... command) throws Exception {
        try (ScriptedModel model = ScriptedModel.start().otherwise(work::answer)) {
            model.variables().forEach(air::with);

            Disk.replace(
                    Disk.makeFolder(air.home().resolveSibling("user/.pi/agent")).resolve("models.json"),
                    """
                    {"providers": {"mock": {"baseUrl": "%s/v1", "api": "openai-completions", "apiKey": "dummy",
                                            "models": [{"id": "m", "contextWindow": 1000000}]}}}""".formatted(model.url()));
            double seconds = seconds(() -> air.other(command).expect(0));
            model.assertFinished();
            require(model.requests().size() == (work == Work.PROMPT ? 1 : TURNS + 1), "the number of turns is wrong");
            return seconds;
        }
    }
}
