package air.scan;

import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** The identity of a folder, and of those above it. It is no record, whose methods would recurse to any depth. */
final class Lineage {

    private final Object key;
    private final String device;
    private final @Nullable Lineage parent;
    private final int depth;

    private Lineage(Object key, @Nullable Lineage parent) {
        this.key = key;
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
        // A key reads "(dev=803,ino=12)". Java's other way to the device takes a path, whose length is limited.
        String text = key.toString();
        this.device = text.substring(0, text.indexOf(',') + 1);
    }

    static Lineage of(BasicFileAttributes folder, @Nullable Lineage parent) {
        return new Lineage(folder.fileKey(), parent);
    }

    int depth() {
        return depth;
    }

    Object key() {
        return key;
    }

    /** Whether the folder is inside itself, as a bind mount can make it. */
    boolean isCycle() {
        for (Lineage above = parent; above != null; above = above.parent) {
            if (above.key.equals(key)) {
                return true;
            }
        }
        return false;
    }

    boolean isMount() {
        return parent != null && !parent.device.equals(device);
    }
}
