package air.files.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.files.disk.Bytes;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;

/** An object of a git repository. */
public record GitObject(Type type, Bytes content) {
    /** The id by which git means no object. */
    public static final String NO_ID = "0".repeat(40);

    /** The kinds of object. */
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
