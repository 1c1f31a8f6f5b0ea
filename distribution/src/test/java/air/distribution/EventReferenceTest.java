package air.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventReferenceTest {
    private static final Path PAGE = Path.of("../docs/event-reference.md");

    @Test
    void theReferenceMatchesTheSchemas(@TempDir Path folder) throws IOException {
        try (Host host = new Air(folder).openHost()) {
            String generated = EventReference.of(host.registry());
            if (System.getProperty("air.regenerate") != null) {
                Files.writeString(PAGE, generated);
            }

            assertThat(PAGE)
                    .as("run mvn verify -Dair.regenerate")
                    .usingCharset(UTF_8)
                    .hasContent(generated);
        }
    }
}
