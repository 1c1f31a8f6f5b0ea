package air.files.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import air.files.disk.Bytes;
import air.files.disk.FileState;
import air.spi.Tool;
import air.spi.ToolRequest;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code fs.grep}: finds lines by their content. */
public final class GrepTool implements Tool<GrepTool.Input> {
    public static final String NAME = "fs.grep";

    private static final int MOST_LINE_CHARACTERS = 400;
    private static final int CHARACTERS_BEFORE_MATCH = 100;
    private static final Pattern LINE_END = Pattern.compile("\r?\n");

    /** See the tool's schema. */
    public record Input(
            String pattern,
            String path,
            @Nullable String glob,
            boolean literal,
            boolean ignoreCase,
            int context,
            boolean firstPerFile,
            boolean includeIgnored,
            int offset,
            int limit) {}

    record Output(List<Match> matches, @Nullable Integer nextOffset, Map<String, Integer> skipped) {}

    record Match(
            String path,
            int line,
            String text,
            @Nullable List<String> before,
            @Nullable List<String> after) {}

    @Override
    public Object run(ToolRequest<Input> request) throws IOException {
        Input input = request.input();
        var pattern = new LinePattern(input.pattern(), input.literal(), input.ignoreCase());
        Predicate<String> glob = Glob.selecting(requireNonNullElse(input.glob(), "*"));
        var skipped = new Skipped();
        var page = new Page<Match>(input.offset(), input.limit());
        var walk = new Walk(request, input.path(), input.includeIgnored(), skipped);
        walk.run(Integer.MAX_VALUE, entry -> {
            if (!entry.attributes().isRegularFile() || !glob.test(entry.relative()) || !walk.permits(entry)) {
                return true;
            }
            return textOf(entry, skipped)
                    .filter(pattern::mayMatch)
                    .map(text -> search(request, pattern, entry.location().name(), text, page))
                    .orElse(true);
        });
        return new Output(page.items(), page.nextOffset(), skipped.byName());
    }

    private static Optional<String> textOf(Walk.Entry entry, Skipped skipped) {
        try (var in =
                new BufferedInputStream(Files.newInputStream(entry.location().file()))) {
            in.mark(Bytes.BINARY_PROBE);
            if (Bytes.of(in.readNBytes(Bytes.BINARY_PROBE)).isBinary()) {
                skipped.add(Skipped.Reason.BINARY);
            } else if (entry.attributes().size() > FileState.MOST_BYTES) {
                skipped.add(Skipped.Reason.TOO_LARGE);
            } else {
                in.reset();
                String text = new String(in.readNBytes(FileState.MOST_BYTES), UTF_8);
                return Optional.of(text.startsWith("\uFEFF") ? text.substring(1) : text);
            }
        } catch (IOException e) {
            skipped.add(Skipped.Reason.UNREADABLE);
        }
        return Optional.empty();
    }

    /** Says whether the page has room for more. */
    private static boolean search(
            ToolRequest<Input> request, LinePattern pattern, String path, String text, Page<Match> page) {
        int context = request.input().context();
        List<String> lines = List.of(LINE_END.split(text, -1));
        int count = lines.size() - (text.isEmpty() || text.endsWith("\n") ? 1 : 0);
        for (int i = 0; i < count; i++) {
            request.cancellation().throwIfCancelled();
            OptionalInt start = pattern.find(lines.get(i));
            if (start.isEmpty()) {
                continue;
            }
            var match = new Match(
                    path,
                    i + 1,
                    excerpt(lines.get(i), start.getAsInt()),
                    excerpts(lines.subList(Math.max(0, i - context), i)),
                    excerpts(lines.subList(i + 1, Math.min(count, i + 1 + context))));
            boolean room = page.offer(match, path + match.text() + match.before() + match.after());
            if (!room || request.input().firstPerFile()) {
                return room;
            }
        }
        return true;
    }

    private static @Nullable List<String> excerpts(List<String> lines) {
        return lines.isEmpty()
                ? null
                : lines.stream().map(line -> excerpt(line, 0)).toList();
    }

    private static String excerpt(String line, int matchStart) {
        if (line.length() <= MOST_LINE_CHARACTERS) {
            return line;
        }
        int from = boundary(line, Math.max(0, matchStart - CHARACTERS_BEFORE_MATCH));
        int to = boundary(line, Math.min(line.length(), from + MOST_LINE_CHARACTERS));
        return (from > 0 ? "[...]" : "") + line.substring(from, to) + (to < line.length() ? "[...]" : "");
    }

    private static int boundary(String line, int index) {
        return index < line.length() && Character.isLowSurrogate(line.charAt(index)) ? index - 1 : index;
    }
}
