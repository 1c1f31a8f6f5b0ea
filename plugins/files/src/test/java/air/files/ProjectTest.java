package air.files;

import air.testkit.TestHost;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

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
