package air.distribution.release;

import static org.assertj.core.api.Assertions.assertThat;

import air.distribution.Air;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VocabularyTest {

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
