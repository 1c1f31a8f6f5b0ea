package air.files.patch;

import air.files.disk.Bytes;
import air.files.text.Conventions;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One {@code @@} part of a patch. Its lines are {@link Bytes#raw() raw}, with their line ends.
 *
 * @param oldStart the line number that its header states
 * @param endsInContext whether its last line is an unchanged one
 * @param text as the patch has it
 */
record Hunk(int oldStart, List<String> oldLines, List<String> newLines, boolean endsInContext, String text) {
    String header() {
        return text.substring(0, text.indexOf("@@", 2) + 2);
    }

    /** With LF standing for the file's line end, and without a byte order mark. */
    Hunk adaptedTo(Conventions conventions) {
        return new Hunk(oldStart, adapt(oldLines, conventions), adapt(newLines, conventions), endsInContext, text);
    }

    private static List<String> adapt(List<String> lines, Conventions conventions) {
        return IntStream.range(0, lines.size())
                .mapToObj(i ->
                        i == 0 ? conventions.adapt(new Bytes(lines.get(i))) : conventions.adaptLineEnds(lines.get(i)))
                .toList();
    }
}
