package air.providers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The body of a response: server-sent events, or one document. Servers mislabel both, so its first character decides. */
final class ResponseBody {
    private static final int BYTE_ORDER_MARK = 0xFEFF;

    private final BufferedReader reader;

    ResponseBody(InputStream bytes) {
        reader = new BufferedReader(new InputStreamReader(bytes, UTF_8));
    }

    /** Skips the blanks with which some servers keep a connection alive, and looks at what follows. */
    boolean isStream() throws IOException {
        int first;
        do {
            reader.mark(1);
            first = reader.read();
        } while (first == BYTE_ORDER_MARK || Character.isWhitespace(first));
        reader.reset();
        return first != '{' && first != '<';
    }

    String rest() throws IOException {
        var text = new StringWriter();
        reader.transferTo(text);
        return text.toString();
    }

    /** The data of the next event that has any, or null at the end. */
    @Nullable
    String nextEvent() throws IOException {
        var data = new StringJoiner("\n");
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            if (line.startsWith("data:")) {
                data.add(line.substring("data:".length()).strip());
            } else if (line.startsWith("error:")) {
                // The form of older llama.cpp servers.
                data.add("{\"error\":" + line.substring("error:".length()) + "}");
            } else if (line.isEmpty() && data.length() > 0) {
                break;
            }
        }
        return data.length() > 0 ? data.toString() : null;
    }
}
