package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the engine makes of a model that misbehaves, and of a window that is tight. */
class OddModelsTest {

    @TempDir
    private Path folder;

    @Test
    void silenceInPlaceOfAnAnswerFailsAndACutOffAnswerIsKept() {
        try (var scripted = new Scripted(folder, builder -> builder)) {
            scripted.model.then(Turn.empty()).then(Turn.text("Half").cutOff());

            assertThat(run(scripted).at("/error/message").asText()).contains("without a word");
            JsonNode cut = run(scripted);
            assertThat(cut.path("status").asText() + " " + cut.path("text").asText())
                    .isEqualTo("failed Half");
        }
    }

    @Test
    void aModelThatRepeatsAFailingCallIsStopped() {
        try (var scripted = new Scripted(folder, builder -> builder)) {
            scripted.model.otherwise(request -> Turn.call("fs_read", "{\"path\": \"absent\"}"));

            assertThat(run(scripted).at("/error/message").asText()).contains("stuck");
            assertThat(scripted.model.requests()).hasSize(10);
        }
    }

    @Test
    void anIgnoredFileThatAToolWroteCountsAsChanged() {
        try (var scripted = new Scripted(folder, builder -> builder.setting("verify.ignore", "config.h"))) {
            scripted.model
                    .then(Turn.call("fs_write", "{\"path\": \"config.h\", \"content\": \"x\"}"))
                    .then(Turn.text("Done."));

            assertThat(run(scripted).path("changed_files")).hasToString("[\"config.h\"]");
        }
    }

    @Test
    void compactionSparesTheResultThatTheModelHasNotSeen() {
        try (var scripted =
                new Scripted(folder, builder -> builder.setting("providers.anthropic.context_window", "32768"))) {
            var next = new AtomicInteger();
            for (int i = 1; i <= 4; i++) {
                scripted.air.write(i + ".txt", ("line of file " + i + "\n").repeat(1400));
            }
            scripted.model.otherwise(request -> request.toolNames().isEmpty() || next.get() == 4
                    ? Turn.text("Done.")
                    : Turn.call("fs_read", "{\"path\": \"" + next.incrementAndGet() + ".txt\"}"));

            assertThat(run(scripted).path("status").asText()).isEqualTo("completed");
            assertThat(scripted.air.events().ofType("summary.created")).isNotEmpty();
            assertThat(scripted.model.requests().stream().flatMap(request -> request.last().results().stream()))
                    .hasSize(4)
                    .noneMatch(result -> result.text().contains("cut here"));
        }
    }

    private static JsonNode run(Scripted scripted) {
        return scripted.air.command("run", "{\"prompt\": \"Go\"}").json();
    }
}
