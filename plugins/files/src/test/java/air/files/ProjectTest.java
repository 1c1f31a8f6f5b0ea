package air.files;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import air.testkit.TestHost;
import java.util.function.UnaryOperator;

/** Gives each test a project of its own. */
abstract class ProjectTest {
    static final String BOM = "\u00ef\u00bb\u00bf";

    @TempDir
    Path folder;

    Project project;

    @BeforeEach
    void start() {
        project = new Project(folder);
    }

    @AfterEach
    void stop() {
        project.close();
    }

    void restart(UnaryOperator<TestHost.Builder> settings) {
        project.close();
        project = new Project(folder, settings);
    }
}
