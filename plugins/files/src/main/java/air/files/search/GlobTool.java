package air.files.search;

import air.files.disk.Failure;
import air.spi.Tool;
import air.spi.ToolRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code fs.glob}: finds files by name. */
public final class GlobTool implements Tool<GlobTool.Input> {
    public static final String NAME = "fs.glob";

    /** See the tool's schema. */
    public record Input(String pattern, String path, boolean includeIgnored, int offset, int limit) {}

    record Output(List<String> paths, @Nullable Integer nextOffset, Map<String, Integer> skipped) {}

    @Override
    public Object run(ToolRequest<Input> request) throws IOException {
        Input input = request.input();
        if (Stream.of("/", "../", "~/").anyMatch(input.pattern()::startsWith)) {
            throw new Failure("the pattern must be relative to path; give the folder as path, and the rest as pattern");
        }
        Predicate<String> glob = Glob.selecting(input.pattern());
        var skipped = new Skipped();
        var page = new Page<String>(input.offset(), input.limit());
        var walk = new Walk(request, input.path(), input.includeIgnored(), skipped);
        walk.run(Integer.MAX_VALUE, entry -> {
            boolean found = !entry.attributes().isDirectory() && glob.test(entry.relative()) && walk.permits(entry);
            return !found
                    || page.offer(entry.location().name(), entry.location().name());
        });
        return new Output(page.items(), page.nextOffset(), skipped.byName());
    }
}
