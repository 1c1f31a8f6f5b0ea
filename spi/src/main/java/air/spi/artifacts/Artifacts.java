package air.spi.artifacts;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** The session's files. An artifact is complete and on disk before its {@code artifact.created} event exists. */
public interface Artifacts {

    /**
     * Stores what {@code content} writes. If it throws, nothing is kept.
     *
     * @param type what it holds, such as {@code report}
     * @param name a file name for people, whose extension the stored file keeps
     */
    Artifact store(String type, String name, Content content);

    /** Looks up an artifact of this session. */
    Optional<Artifact> find(String id);

    /** Writes an artifact's bytes. */
    @FunctionalInterface
    interface Content {

        /** Writes to a buffered stream, which the host closes. */
        void writeTo(OutputStream out) throws IOException;
    }
}
