package air.files.search;

import air.files.disk.Location;
import air.spi.Tool;
import air.spi.ToolRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code fs.list}: the entries of a folder. */
public final class ListTool implements Tool<ListTool.Input> {
    public static final String NAME = "fs.list";

    /** See the tool's schema. */
    public record Input(String path, int depth, boolean includeIgnored, int offset, int limit) {}

    record Output(List<Item> entries, @Nullable Integer nextOffset, Map<String, Integer> skipped) {}

    record Item(
            String path,
            Type type,
            @Nullable Long sizeBytes,
            @Nullable String target) {}

    enum Type {
        FILE,
        DIRECTORY,
        SYMLINK,
        SPECIAL
    }

    @Override
    public Object run(ToolRequest<Input> request) throws IOException {
        Input input = request.input();
        var skipped = new Skipped();
        var page = new Page<Item>(input.offset(), input.limit());
        var walk = new Walk(request, input.path(), input.includeIgnored(), skipped);
        walk.run(input.depth(), entry -> {
            if (!walk.permits(entry)) {
                return true;
            }
            Item item = describe(entry.location(), entry.attributes());
            return page.offer(item, item.path() + item.target());
        });
        return new Output(page.items(), page.nextOffset(), skipped.byName());
    }

    private static Item describe(Location location, BasicFileAttributes attributes) {
        if (attributes.isRegularFile()) {
            return new Item(location.name(), Type.FILE, attributes.size(), null);
        }
        if (attributes.isSymbolicLink()) {
            return new Item(location.name(), Type.SYMLINK, null, targetOf(location.file()));
        }
        return new Item(location.name(), attributes.isDirectory() ? Type.DIRECTORY : Type.SPECIAL, null, null);
    }

    private static @Nullable String targetOf(Path link) {
        try {
            return Files.readSymbolicLink(link).toString();
        } catch (IOException goneMeanwhile) {
            return null;
        }
    }
}
