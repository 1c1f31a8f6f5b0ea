package air.evidence.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.evidence.time.Seconds;
import air.spi.PrepareRequest;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.artifacts.Artifact;
import air.spi.evidence.Evidence;
import air.spi.tools.Effects;
import java.net.http.HttpHeaders;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code network.request}: one HTTP exchange, kept with its secrets masked. */
public final class RequestTool implements Tool<RequestTool.Input> {
    private static final int LONGEST_SHOWN = 16 << 10;
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset=\"?([a-z0-9][\\w.:+-]*)");

    public record Input(
            String url,
            String method,
            @Nullable Map<String, String> headers,
            @Nullable String body,
            double timeout) {}

    record Output(
            int status,
            Map<String, List<String>> headers,
            String body,
            int bodyBytes,
            boolean truncated,
            @Nullable String note,
            long firstByteMs,
            long durationMs,
            String artifactId,
            String evidenceId) {}

    @Override
    public Effects prepare(PrepareRequest<Input> request) {
        return Effects.none().contacting(Outgoing.of(request.input(), request).host());
    }

    @Override
    public Output run(ToolRequest<Input> request) throws InterruptedException {
        Outgoing outgoing = Outgoing.of(request.input(), request);
        Reply reply = Reply.to(outgoing, Seconds.toDuration(request.input().timeout()));
        Mask mask = outgoing.mask();
        Charset charset = charsetOf(reply.headers());
        reply.headers().map().forEach((name, values) -> values.forEach(value -> mask.learn(name, value)));

        var notes = new ArrayList<>(Stream.ofNullable(reply.cut()).toList());
        boolean compressed = reply.body().length > 0
                && !reply.headers()
                        .firstValue("content-encoding")
                        .orElse("identity")
                        .equalsIgnoreCase("identity");
        String received = compressed ? "" : new String(reply.body(), charset);
        boolean binary = received.indexOf('\0') >= 0;
        mask.learn(received);
        String text = binary ? "" : mask.apply(received);
        if (compressed) {
            notes.add("a compressed body cannot be masked, and is left out; ask with Accept-Encoding: identity");
        } else if (binary || text.length() > LONGEST_SHOWN) {
            notes.add(binary ? "the body is binary, and only in the artifact" : "the artifact has more of the body");
        }

        Map<String, List<String>> headers = masked(reply.headers(), mask);
        String head = String.join(
                        "\n", lines(outgoing.title(), masked(outgoing.request().headers(), mask)))
                + (outgoing.body().isEmpty() ? "" : "\n\n" + mask.apply(outgoing.body()))
                + "\n\n" + String.join("\n", lines("HTTP " + reply.status(), headers)) + "\n\n";
        Artifact exchange = request.artifacts().store("http_exchange", "exchange.http", out -> {
            out.write(head.getBytes(UTF_8));
            out.write(binary ? mask.apply(reply.body()) : text.getBytes(UTF_8));
        });
        String claim = outgoing.title() + " answered " + reply.status() + " with " + reply.body().length + " bytes"
                + (reply.cut() == null ? "" : "; " + reply.cut());
        return new Output(
                reply.status(),
                headers,
                text.length() > LONGEST_SHOWN
                        ? text.substring(0, text.offsetByCodePoints(LONGEST_SHOWN + 1, -1))
                        : text,
                reply.body().length,
                !notes.isEmpty(),
                notes.isEmpty() ? null : String.join("; ", notes),
                reply.firstByte().toMillis(),
                reply.duration().toMillis(),
                exchange.id(),
                request.findings().record(new Evidence("http_exchange", claim, exchange, null)));
    }

    /** The head of a message. */
    static List<String> lines(String first, Map<String, List<String>> headers) {
        var lines = new ArrayList<>(List.of(first));
        headers.forEach((name, values) -> values.forEach(value -> lines.add(name + ": " + value)));
        return lines;
    }

    private static Map<String, List<String>> masked(HttpHeaders headers, Mask mask) {
        var masked = new TreeMap<String, List<String>>();
        headers.map()
                .forEach((name, values) -> masked.put(
                        name.toLowerCase(Locale.ROOT),
                        values.stream().map(value -> mask.header(name, value)).toList()));
        return masked;
    }

    private static Charset charsetOf(HttpHeaders headers) {
        Matcher named = CHARSET.matcher(headers.firstValue("content-type").orElse(""));
        return named.find() && Charset.isSupported(named.group(1)) ? Charset.forName(named.group(1)) : UTF_8;
    }
}
