package air.distribution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.project.Disk;
import air.host.recovery.Audit;
import air.host.sessions.Session;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A turn of three calls, killed and resumed. With {@code -Dair.killEverywhere} it is killed at every transaction. */
@Execution(ExecutionMode.CONCURRENT)
class KilledRunsTest {

    private static final int USUAL_STRIDE = 9;
    private static final String[] RUN = {"run", "Go", "--model", "anthropic/m", "--yes"};

    @TempDir
    private Path folder;

    @Slow
    @ParameterizedTest
    @EnumSource(Commits.Moment.class)
    void aRunThatIsKilledAtATransactionResumes(Commits.Moment moment) throws Exception {
        int stride = Boolean.getBoolean("air.killEverywhere") ? 1 : USUAL_STRIDE;
        int kills = 0;
        for (int transaction = moment == Commits.Moment.BEFORE ? stride : stride - stride / 2;
                ;
                transaction += stride) {
            try (ScriptedModel model = threeCalls("")) {
                Air air = airWith(model, moment + "-" + transaction);
                if (Commits.killAt(transaction, moment, air.command(RUN)) < transaction) {
                    break;
                }
                kills++;
                resumeAndCheck(air, model);
            }
        }
        assertThat(kills).isGreaterThan(1);
        System.out.println("killed " + kills + " times " + moment + " a transaction");
    }

    @ParameterizedTest
    @ValueSource(strings = {"first", "third"})
    void aCallThatWasKilledDuringItsEffectIsNotRepeated(String effect) throws Exception {
        try (ScriptedModel model = threeCalls(effect)) {
            Air air = airWith(model, effect);
            Process process = air.command(RUN).start();
            try {
                while (process.isAlive() && !hasLogged(air, "half way")) {
                    Thread.sleep(20);
                }
            } finally {
                process.destroyForcibly().waitFor();
            }

            resumeAndCheck(air, model);

            assertThat(model.requests().get(1).results())
                    .filteredOn(ModelRequest.Result::error)
                    .singleElement()
                    .satisfies(result -> assertThat(result.text()).contains("its outcome is unknown", "half way"));
            assertThat(air.project().resolve("effects")).hasContent("first\nthird");
        }
    }

    @Slow
    @Test
    void theLogIsSyncedBeforeEachEffect() throws IOException {
        try (ScriptedModel model = threeCalls("")) {
            Air air = airWith(model, "traced");
            air.needs("strace");
            Path trace = folder.resolve("trace");
            air.other(
                            "sh",
                            "-c",
                            "strace -f -y --seccomp-bpf -o \"$0\" -e trace=pwrite64,fsync,fdatasync,execve,rename,renameat,renameat2,link,linkat"
                                    + " \"$AIR\" " + String.join(" ", RUN),
                            trace.toString())
                    .expect(0);

            String story = Files.readAllLines(trace).stream()
                    .map(KilledRunsTest::letterOf)
                    .collect(joining());
            assertThat(story.replaceAll("[^E]", "")).hasSize(3);
            assertThat(story).doesNotContain("wE").doesNotContain("EE");
        }
    }

    /** A write to the log, a sync of it, or one of the three effects. */
    private static String letterOf(String call) {
        if (call.contains("session.db-wal>")) {
            return call.contains("pwrite64(") ? "w" : "s";
        }
        return call.matches(
                        ".*(execve\\(\"[^\"]*/bash\", \\[\"[^\"]*\", \"-c\".*= 0|(rename|link)\\w*\\(.*/second.txt\".*)")
                ? "E"
                : "";
    }

    private static void resumeAndCheck(Air air, ScriptedModel model) throws IOException {
        Air.Result resumed = air.run("resume", "--yes", "--json");
        assertThat(model.rejections()).isEmpty();
        Path effects = air.project().resolve("effects");
        assertThat(Files.exists(effects) ? Files.readAllLines(effects) : List.<String>of())
                .doesNotHaveDuplicates();
        try (Host host = air.openHost()) {
            host.recover(() -> false);
            Session session = host.sessionForWork(null);
            assertThat(Audit.verify(session).problems()).isEmpty();
            List<JsonNode> journal = payloads(session, "engine.*");
            resumed.expect(
                    resumed.exitCode() == 2
                                    && (journal.isEmpty() || resumed.err().contains("no run"))
                            ? 2
                            : 0);
            if (!journal.isEmpty()) {
                Brackets.check(journal);
                assertThat(Brackets.kinds(journal)).endsWith("chain_completed");
                assertThat(payloads(session, "user.message.created").stream()
                                .flatMap(message -> message.findValuesAsText("tool_use_id").stream()))
                        .hasSize(3)
                        .doesNotHaveDuplicates();
                assertThat(payloads(session, "tool.started")).hasSize(3);
            }
        }
    }

    private static List<JsonNode> payloads(Session session, String types) {
        var payloads = new ArrayList<JsonNode>();
        session.log().read(types, 0, session.log().lastSeq(), event -> payloads.add(event.payload()));
        return payloads;
    }

    private static boolean hasLogged(Air air, String text) {
        return Disk.list(air.project().resolve(".air/local/sessions")).stream()
                .flatMap(session -> Disk.listIfReadable(session.resolve("artifacts")).stream())
                .anyMatch(file -> Disk.read(file).orElse("").contains(text));
    }

    private Air airWith(ScriptedModel model, String name) {
        Air air = new Air(Disk.makeFolder(folder.resolve(name))).rooted().inThisJvm();
        model.variables().forEach(air::with);
        return air;
    }

    private static ScriptedModel threeCalls(String hanging) {
        UnaryOperator<String> append = word -> "{\"command\": \"echo %s >> effects%s\"}"
                .formatted(word, word.equals(hanging) ? "; echo half way; sleep 60" : "");
        return ScriptedModel.start()
                .otherwise(request -> request.replies() > 0
                        ? Turn.text("Done.")
                        : Turn.call("shell_run", append.apply("first"))
                                .andCall("fs_write", "{\"path\": \"second.txt\", \"content\": \"x\"}")
                                .andCall("shell_run", append.apply("third")));
    }
}
