package air.files.git;

import air.files.disk.Bytes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Git's way to write a file name that holds special characters: in double quotes, with C's escapes. */
public final class QuotedNames {
    private static final String SPECIAL = "\007\b\t\n\013\f\r\"\\";
    private static final String LETTERS = "abtnvfr\"\\";
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:([0-3][0-7]{2})|([abtnvfr\"\\\\]))");

    private QuotedNames() {}

    public static String quote(String name) {
        var escaped = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            int special = SPECIAL.indexOf(c);
            if (special >= 0) {
                escaped.append('\\').append(LETTERS.charAt(special));
            } else {
                escaped.append(c < ' ' || c == 0x7f ? "\\%03o".formatted((int) c) : String.valueOf(c));
            }
        }
        return escaped.length() == name.length() ? name : "\"" + escaped + "\"";
    }

    public static String unquote(String written) {
        if (written.length() < 2 || !written.startsWith("\"") || !written.endsWith("\"")) {
            return written;
        }
        String raw = Bytes.utf8(written.substring(1, written.length() - 1)).raw();
        return new Bytes(ESCAPE.matcher(raw).replaceAll(escape -> {
                    char c = escape.group(1) == null
                            ? SPECIAL.charAt(LETTERS.indexOf(escape.group(2)))
                            : (char) Integer.parseInt(escape.group(1), 8);
                    return Matcher.quoteReplacement(String.valueOf(c));
                }))
                .text();
    }
}
