package air.files.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Immutable bytes, in whatever encoding.
 *
 * @param raw one char for each byte, so that String's searching and splicing work on them and change none
 */
public record Bytes(String raw) {
    public static final Bytes EMPTY = new Bytes("");

    /** How far git looks for the NUL that makes a file binary. */
    public static final int BINARY_PROBE = 8000;

    public static Bytes of(byte[] bytes) {
        return new Bytes(new String(bytes, ISO_8859_1));
    }

    public static Bytes utf8(String text) {
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new Failure("the input holds half of a surrogate pair, which UTF-8 cannot encode");
        }
        return of(text.getBytes(UTF_8));
    }

    public static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has " + algorithm, e);
        }
    }

    public byte[] toArray() {
        return raw.getBytes(ISO_8859_1);
    }

    /** Decoded as UTF-8, for people and models. */
    public String text() {
        return new String(toArray(), UTF_8);
    }

    public int size() {
        return raw.length();
    }

    public boolean isBinary() {
        int nul = raw.indexOf(0);
        return nul >= 0 && nul < BINARY_PROBE;
    }

    public String sha256() {
        return HexFormat.of().formatHex(digest("SHA-256").digest(toArray()));
    }

    /** The raw lines, each with its line end. Only the last can lack one. */
    public List<String> lines() {
        var lines = new ArrayList<String>();
        int start = 0;
        while (start < raw.length()) {
            int newline = raw.indexOf('\n', start);
            int end = newline < 0 ? raw.length() : newline + 1;
            lines.add(raw.substring(start, end));
            start = end;
        }
        return lines;
    }
}
