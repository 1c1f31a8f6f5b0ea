package air.distribution.release;

import static org.assertj.core.api.Assertions.assertThat;

import air.distribution.Air;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VocabularyTest {

    @Test
    void itHasEachKindOfName(@TempDir Path folder) {
        assertThat(Vocabulary.of(new Air(folder).rooted()))
                .map(entry -> entry.path(0).asText() + "|" + entry.path(1).asText() + "|"
                        + entry.path(2).asText())
                .contains(
                        "settings|verify|/ignore",
                        "settings|plugins|/start_timeout_ms",
                        "table|events|payload_json",
                        "command|air cpp check|--no-analysis",
                        "chain||/steps",
                        "tasks||/tasks",
                        "permissions||/rules")
                .anyMatch(name -> name.matches("chain.*/on_failure"))
                .anyMatch(name -> name.matches("tasks.*/fallback_allowed"))
                .anyMatch(name -> name.matches("permissions.*/action"));
    }

    @ParameterizedTest
    @MethodSource("air.distribution.release.StoredRelease#all")
    void noNameOfAReleaseIsLostAndNoEventsSchemaChanges(StoredRelease release, @TempDir Path folder)
            throws IOException {
        var today = Set.copyOf(Vocabulary.of(new Air(folder).rooted()));

        assertThat(Files.readAllLines(release.vocabulary()))
                .isNotEmpty()
                .map(Air::parse)
                .filteredOn(entry -> !today.contains(entry))
                .isEmpty();
    }
}
