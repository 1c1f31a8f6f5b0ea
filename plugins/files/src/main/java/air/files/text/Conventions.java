package air.files.text;

import air.files.disk.Bytes;
import java.util.regex.Pattern;

/**
 * What a text file hides from its readers and keeps for its writers.
 *
 * @param bom whether it begins with UTF-8's byte order mark
 * @param crlf whether it has line ends, and all are CRLF
 */
public record Conventions(boolean bom, boolean crlf) {
    /** The byte order mark, in the form of {@link Bytes#raw()}. */
    public static final String BOM = "\u00ef\u00bb\u00bf";

    private static final Pattern BARE_LF = Pattern.compile("(?<!\r)\n");

    public static Conventions of(Bytes file) {
        String raw = file.raw();
        return new Conventions(
                raw.startsWith(BOM),
                !file.isBinary()
                        && raw.contains("\r\n")
                        && !BARE_LF.matcher(raw).find());
    }

    public static String withoutBom(String raw) {
        return raw.startsWith(BOM) ? raw.substring(BOM.length()) : raw;
    }

    /** A file's bytes after its byte order mark. */
    public String body(Bytes file) {
        return bom ? withoutBom(file.raw()) : file.raw();
    }

    /** The inverse of {@link #body}. */
    public Bytes file(String body) {
        return new Bytes(bom ? BOM + body : body);
    }

    /** A caller's text, as it would stand in the body of such a file. */
    public String adapt(Bytes input) {
        return adaptLineEnds(body(input));
    }

    public String adaptLineEnds(String raw) {
        return crlf ? BARE_LF.matcher(raw).replaceAll("\r\n") : raw;
    }
}
