package air.cpp.steps;

import java.util.StringJoiner;

/** A step's outcome in a few words, such as {@code 3 files compiled, 1 warning}. */
final class Summary {
    private final StringJoiner parts = new StringJoiner(", ");

    static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    Summary add(String part) {
        parts.add(part);
        return this;
    }

    /** Adds a number of things, unless there is none. */
    Summary count(int count, String noun) {
        return count == 0 ? this : add(counted(count, noun));
    }

    @Override
    public String toString() {
        return parts.toString();
    }
}
