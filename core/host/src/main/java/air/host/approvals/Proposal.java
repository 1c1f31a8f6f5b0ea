package air.host.approvals;

import air.host.permissions.Answer;
import air.host.permissions.Authority;
import air.host.permissions.Concern;
import air.host.permissions.Judgement;
import air.host.permissions.Need;
import air.host.project.Disk;
import air.host.project.Project;
import air.host.project.Sha256;
import air.spi.tools.Effects;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A prepared and judged call, before the decision on it. */
public record Proposal(JsonNode input, Path workingRoot, Authority authority, Effects effects, Judgement judgement) {
    private static final long LARGEST_HASHED = 64 << 20;

    public String tool() {
        return judgement.tool();
    }

    public @Nullable String diff() {
        return effects.diff().orElse(null);
    }

    /** What the user would be asked about, which may be nothing. */
    Judgement open() {
        return judgement.deciding().without(authority);
    }

    /** The state of each file that the call names. */
    SortedMap<String, String> fileHashes() {
        var hashes = new TreeMap<String, String>();
        for (Concern concern : judgement.concerns()) {
            Need need = concern.need();
            if (need.kind().isAboutPath() && Files.isRegularFile(need.path()) && !Project.isOwnData(need.path())) {
                hashes.merge(need.target(), stateOf(concern), (one, other) -> one.startsWith("[") ? one : other);
            }
        }
        return hashes;
    }

    /** The hash of a short secret could be searched for, so such a file is known by its size and times. */
    private static String stateOf(Concern concern) {
        Path file = concern.need().path();
        try {
            boolean hashed = concern.answer().layer() != Answer.Layer.SENSITIVE
                    && Files.isReadable(file)
                    && Files.size(file) <= LARGEST_HASHED;
            return hashed ? Sha256.of(file) : Disk.stamp(file);
        } catch (IOException e) {
            throw Disk.failure("read " + file, e);
        }
    }
}
