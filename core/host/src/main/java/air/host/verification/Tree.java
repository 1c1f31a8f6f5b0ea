package air.host.verification;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.project.Sha256;
import air.spi.verification.Snapshot;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The content of a project's source at one moment.
 *
 * @param root where it lies, which is no part of its fingerprint
 * @param hashes for each file, by its path under the root, what it holds
 */
public record Tree(Path root, SortedMap<String, String> hashes) implements Snapshot {

    /** Equal exactly for equal trees, wherever they lie and whenever their files were written. */
    @Override
    public String fingerprint() {
        MessageDigest digest = Sha256.start();
        hashes.forEach((path, hash) -> digest.update((path + "\0" + hash + "\0").getBytes(UTF_8)));
        return Sha256.finish(digest);
    }

    /** The files that were added, changed or removed since an earlier tree. */
    public List<String> changedSince(Tree earlier) {
        return Snapshot.differences(hashes, earlier.hashes);
    }

    /** This tree with some files as another has them, or lacks them. */
    Tree taking(List<String> paths, Tree other) {
        var mixed = new TreeMap<>(hashes);
        paths.forEach(path -> mixed.compute(path, (same, own) -> other.hashes.get(path)));
        return new Tree(root, mixed);
    }
}
