package air.host.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Documents;
import air.host.json.Json;
import air.host.json.Lazy;
import air.host.json.Positions;
import air.spi.Mistake;
import air.spi.errors.AirException;
import com.fasterxml.jackson.core.JsonPointer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A manifest or a schema file, with the mistakes that have been found in it. */
final class SourceFile {

    /** A placeholder, a version range or a glob, at the start of a value. YAML reads these as its own syntax. */
    private static final Pattern UNQUOTED =
            Pattern.compile("([:,-] +|\\[)(\\{\\{|>[=\\d]|\\*)|^[^\"']*\\[[^\"']*\\{\\{");

    private final String name;
    private final Set<Mistake> mistakes = new LinkedHashSet<>();
    private final Deque<Renaming> newestFirst = new ArrayDeque<>();
    private final Supplier<Positions> positions;
    private byte[] bytes = new byte[0];
    private Optional<Spot> root = Optional.empty();

    private record Renaming(String written, String meant) {}

    SourceFile(String name, InputStream in) throws IOException {
        this(name, in, Documents.USUAL_MEBIBYTES);
    }

    SourceFile(String name, InputStream in, int mebibytes) throws IOException {
        this.name = name;
        this.positions = Lazy.of(() -> Documents.positions(name, bytes));
        try {
            bytes = Documents.bytes("it", in, mebibytes);
            root = Optional.of(new Spot(this, JsonPointer.empty(), Documents.parse(name, bytes)));
        } catch (Json.MalformedJson e) {
            mistakes.add(new Mistake(name, e.line(), e.column(), explain(e)));
        } catch (AirException e) {
            mistakes.add(new Mistake(name, 1, 1, e.getMessage()));
        }
    }

    /** Its content, unless that is malformed. */
    Optional<Spot> root() {
        return root;
    }

    /** In the order of the text. */
    List<Mistake> mistakes() {
        return mistakes.stream()
                .sorted(Comparator.comparingInt(Mistake::line).thenComparingInt(Mistake::column))
                .toList();
    }

    void reportValue(JsonPointer pointer, String message) {
        report(positions.get().ofValue(asWritten(pointer)), message);
    }

    void reportKey(JsonPointer pointer, String message) {
        report(positions.get().ofKey(asWritten(pointer)), message);
    }

    /** Notes that a misspelt key now bears its right name in the tree. */
    void renamed(JsonPointer written, JsonPointer meant) {
        newestFirst.push(new Renaming(written.toString(), meant.toString()));
    }

    private void report(Positions.Position position, String message) {
        mistakes.add(new Mistake(name, position.line(), position.column(), message));
    }

    private String asWritten(JsonPointer pointer) {
        String text = pointer.toString();
        for (Renaming renaming : newestFirst) {
            if ((text + "/").startsWith(renaming.meant() + "/")) {
                text = renaming.written() + text.substring(renaming.meant().length());
            }
        }
        return text;
    }

    private String explain(Json.MalformedJson failure) {
        boolean lacksQuotes = !name.endsWith(".json")
                && new String(bytes, UTF_8)
                        .lines()
                        .skip(Math.max(0, failure.line() - 1))
                        .limit(1)
                        .anyMatch(UNQUOTED.asPredicate());
        return failure.getMessage()
                + (lacksQuotes ? "; put quotes around a value that has {{, or begins with > or *" : "");
    }
}
