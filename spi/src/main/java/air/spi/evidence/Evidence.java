package air.spi.evidence;

import air.spi.artifacts.Artifact;
import org.jspecify.annotations.Nullable;

/**
 * A claim, with the artifact that backs it.
 *
 * @param kind the sort of evidence, such as {@code build_log}; {@code verification} is the host's own
 * @param claim what the artifact shows, in one sentence
 * @param artifact the proof
 * @param commandRunId the command that produced the artifact, if one did
 */
public record Evidence(
        String kind,
        String claim,
        Artifact artifact,
        @Nullable String commandRunId) {}
