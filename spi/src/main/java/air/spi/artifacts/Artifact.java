package air.spi.artifacts;

import java.nio.file.Path;

/**
 * A file that is kept with a session.
 *
 * @param id its key in the table {@code artifacts}
 * @param type what it holds, such as {@code log} or {@code diff}
 * @param uri the way to refer to it in evidence
 * @param file where to read it; never write there
 */
public record Artifact(String id, String type, String uri, Path file) {}
