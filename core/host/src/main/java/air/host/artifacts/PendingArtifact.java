package air.host.artifacts;

import air.host.json.Json;
import air.host.project.Disk;
import air.host.project.Sha256;
import air.spi.artifacts.Artifact;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** An artifact that is being written. Closing it without a commit leaves nothing behind. */
public final class PendingArtifact implements AutoCloseable {

    private final ArtifactStore store;
    private final String id;
    private final String type;
    private final String name;
    private final Path target;
    private final Path temporary;
    private final FileOutputStream file;
    private final MessageDigest digest = Sha256.start();
    private final OutputStream stream;

    PendingArtifact(ArtifactStore store, String id, String type, String name, Path target) throws IOException {
        this.store = store;
        this.id = id;
        this.type = type;
        this.name = name;
        this.target = target;
        this.temporary = target.resolveSibling(target.getFileName() + ArtifactStore.UNFINISHED);
        this.file = new FileOutputStream(Files.createFile(temporary).toFile());
        this.stream = new BufferedOutputStream(new DigestOutputStream(file, digest), 1 << 16) {
            @Override
            public void close() throws IOException {
                flush(); // A writer may close what it was given; the file stays open for the sync.
            }
        };
    }

    public String id() {
        return id;
    }

    public OutputStream stream() {
        return stream;
    }

    public Artifact commit(@Nullable String commandRunId) throws IOException {
        stream.flush();
        file.getFD().sync();
        file.close();
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        Disk.sync(target.resolveSibling("."));
        ObjectNode details = Json.object().put("original_name", name).put("command_run_id", commandRunId);
        return store.register(id, type, target, Sha256.finish(digest), details);
    }

    @Override
    public void close() throws IOException {
        file.close();
        Files.deleteIfExists(temporary);
    }
}
