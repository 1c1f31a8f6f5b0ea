package air.cpp.diagnostics;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A few lines of a longer output. Blank ones are left out. */
public final class Excerpt {
    private static final int LONGEST_LINE = 300;

    private final Deque<String> lines = new ArrayDeque<>();
    private final int capacity;
    private final boolean keepsLatest;

    private Excerpt(int capacity, boolean keepsLatest) {
        this.capacity = capacity;
        this.keepsLatest = keepsLatest;
    }

    /** Keeps the first lines that it is given. */
    public static Excerpt first(int count) {
        return new Excerpt(count, false);
    }

    /** Keeps the last lines that it is given. */
    public static Excerpt last(int count) {
        return new Excerpt(count, true);
    }

    public void add(String line) {
        if (line.isBlank() || (lines.size() == capacity && !keepsLatest)) {
            return;
        }
        if (lines.size() == capacity) {
            lines.removeFirst();
        }
        lines.addLast(LogLines.abbreviate(line.stripTrailing(), LONGEST_LINE));
    }

    public void clear() {
        lines.clear();
    }

    public boolean isEmpty() {
        return lines.isEmpty();
    }

    public List<String> lines() {
        return List.copyOf(lines);
    }
}
