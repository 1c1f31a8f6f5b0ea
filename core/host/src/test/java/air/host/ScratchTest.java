package air.host;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that need one host. */
public abstract class ScratchTest {
    @TempDir
    protected Path folder;

    protected Scratch air;

    @BeforeEach
    final void startHost() {
        air = new Scratch(folder);
    }

    @AfterEach
    final void closeHost() {
        air.close();
    }

    /** A host that closes with work open leaves what a killed one does: a free lease and an entry in the index. */
    protected final void restart() {
        air.close();
        startHost();
    }
}
