package air.files.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one page of a series of results, bounded in number and in size. */
final class Page<T> {
    /** Even with JSON's escapes, a page stays below the size past which a model gets only a digest. */
    private static final int MOST_BYTES = 24 << 10;

    private static final int BYTES_AROUND_ITEM = 48;

    private final int offset;
    private final int limit;
    private final List<T> items = new ArrayList<>();
    private int passed;
    private int bytes;
    private boolean more;

    Page(int offset, int limit) {
        this.offset = offset;
        this.limit = limit;
    }

    /**
     * Says whether the search should go on.
     *
     * @param text the strings of the item, for its size
     */
    boolean offer(T item, String text) {
        if (passed < offset) {
            passed++;
            return true;
        }
        bytes += text.getBytes(UTF_8).length + BYTES_AROUND_ITEM;
        more = items.size() == limit || (bytes > MOST_BYTES && !items.isEmpty());
        return !more && items.add(item);
    }

    List<T> items() {
        return items;
    }

    @Nullable
    Integer nextOffset() {
        return more ? offset + items.size() : null;
    }
}
