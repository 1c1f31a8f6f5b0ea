package air.files.git;
import air.files.disk.Bytes;
import java.util.HexFormat;
import java.util.Locale;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;

/** An object of a git repository. */
public record GitObject(Type type, Bytes content) {
    /** The id by which git means no object. */
    public static final String NO_ID = "0".repeat(40);

    /** In the order of their numbers in a pack, from 1. */
    public enum Type {
        COMMIT,
        TREE,
        BLOB,
        TAG
    }

    public static GitObject blob(Bytes content) {
        return new GitObject(Type.BLOB, content);
    }

    public String id() {
        MessageDigest sha1 = Bytes.digest("SHA-1");
        sha1.update(header());
        return HexFormat.of().formatHex(sha1.digest(content.toArray()));
    }

    byte[] header() {
        return (type.name().toLowerCase(Locale.ROOT) + " " + content.size() + "\0").getBytes(UTF_8);
    }
}
