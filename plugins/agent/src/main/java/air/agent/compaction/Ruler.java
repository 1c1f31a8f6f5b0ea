package air.agent.compaction;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Cuts texts to a number of tokens, never within a character. */
record Ruler(ToLongFunction<String> tokens) {

    private static final String CUT = " [cut]";
    private static final String GAP = "\n[... left out ...]\n";

    long measure(String text) {
        return tokens.applyAsLong(text);
    }

    /** The text, or its start with a mark. */
    String start(String text, long most) {
        return measure(text) <= most ? text : text.substring(0, fitting(text, most - measure(CUT))) + CUT;
    }

    /** The text, or its start and its end, where a log has its verdict. */
    String ends(String text, long most) {
        if (measure(text) <= most) {
            return text;
        }
        long half = (most - measure(GAP)) / 2;
        int tail = fitting(new StringBuilder(text).reverse().toString(), half);
        return text.substring(0, fitting(text, half)) + GAP + text.substring(text.length() - tail);
    }

    /** The whole text, in parts. */
    List<String> split(String text, long most) {
        var parts = new ArrayList<String>();
        String rest = text;
        while (!rest.isEmpty()) {
            int end = Math.max(rest.offsetByCodePoints(0, 1), fitting(rest, most));
            parts.add(rest.substring(0, end));
            rest = rest.substring(end);
        }
        return parts;
    }

    /** The length of the longest start that fits. */
    private int fitting(String text, long most) {
        int low = 0;
        int high = text.length();
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (measure(text.substring(0, middle)) <= most) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low > 0 && Character.isHighSurrogate(text.charAt(low - 1)) ? low - 1 : low;
    }
}
