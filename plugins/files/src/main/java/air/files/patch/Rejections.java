package air.files.patch;

import static java.util.stream.Collectors.joining;

import air.files.disk.Failure;
import java.util.List;

/** The parts of a patch that do not apply. */
final class Rejections extends Failure {
    private static final int MOST_NAMED = 10;

    private final transient List<Rejected> parts;

    /** @param hunks as the patch has them */
    record Rejected(FilePatch file, List<Hunk> hunks, String reason) {}

    Rejections(List<Rejected> parts) {
        super(summarize(parts));
        this.parts = List.copyOf(parts);
    }

    /** A patch of the rejected hunks, with the reasons before it. */
    String asPatch() {
        var text = new StringBuilder();
        parts.forEach(part ->
                text.append("# ").append(part.reason().replace("\n", "\\n")).append('\n'));
        FilePatch previous = null;
        for (Rejected part : parts) {
            if (!part.file().equals(previous) && !part.hunks().isEmpty()) {
                text.append(part.file().header());
            }
            part.hunks().forEach(hunk -> text.append(hunk.text()));
            previous = part.file();
        }
        return text.toString();
    }

    private static String summarize(List<Rejected> parts) {
        return "nothing was changed, because the patch does not apply:\n"
                + parts.stream().limit(MOST_NAMED).map(Rejected::reason).collect(joining("\n"))
                + (parts.size() > MOST_NAMED ? "\nand " + (parts.size() - MOST_NAMED) + " more." : "");
    }
}
