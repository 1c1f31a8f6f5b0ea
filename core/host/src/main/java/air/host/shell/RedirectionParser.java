package air.host.shell;

import static java.util.Objects.requireNonNullElse;

import air.host.shell.Node.Part;
import air.host.shell.Node.Redirection;
import air.host.shell.Node.Text;
import air.host.shell.Node.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.regex.Pattern;

/** Reads redirections, and the here-documents that they announce. */
final class RedirectionParser {
    private static final Pattern OPERATOR =
            Pattern.compile("(?:\\d*(<<<|<<-|<<|<>|<&|>&|>>|>\\||[<>](?!\\())|&>>?)[ \t]*");
    private static final Pattern LINE = Pattern.compile("([^\n]*)\n?");

    private final Cursor cursor;
    private final WordParser words;
    private final Queue<Document> announced = new ArrayDeque<>();

    /** Its body is filled in when the line that announces it has ended. */
    private record Document(String delimiter, boolean literal, boolean indented, List<Part> body) {}

    RedirectionParser(Cursor cursor) {
        this.cursor = cursor;
        this.words = new WordParser(cursor);
    }

    boolean atOne() {
        return cursor.at(OPERATOR);
    }

    Redirection next() {
        String operator = requireNonNullElse(cursor.take(OPERATOR).orElseThrow().group(1), ">");
        Word target = words.word();
        boolean descriptor =
                target.plain().filter(text -> text.matches("\\d*-?")).isPresent();
        return switch (operator) {
            case "<<", "<<-" -> announce(target, operator.equals("<<-"));
            case "<<<", "<&" -> new Redirection(null, target, true);
            case ">&" -> new Redirection(descriptor ? null : Access.WRITE, target, false);
            case "<" -> new Redirection(Access.READ, target, true);
            default -> new Redirection(Access.WRITE, target, false);
        };
    }

    /** To be called after each line's end. */
    void readDocuments() {
        for (Document document = announced.poll(); document != null; document = announced.poll()) {
            var text = new StringBuilder();
            while (!cursor.atEnd()) {
                String line = cursor.take(LINE).orElseThrow().group(1);
                if ((document.indented() ? line.replaceFirst("^\t+", "") : line).equals(document.delimiter())) {
                    break;
                }
                text.append(line).append('\n');
            }
            if (!document.literal()) {
                document.body()
                        .addAll(new WordParser(cursor.over(text.toString()))
                                .document()
                                .parts());
            }
        }
    }

    private Redirection announce(Word delimiter, boolean indented) {
        var name = new StringBuilder();
        boolean literal = false;
        for (Part part : delimiter.parts()) {
            if (!(part instanceof Text text)) {
                throw cursor.unexpected();
            }
            name.append(text.value());
            literal |= text.quoted();
        }
        var document = new Document(name.toString(), literal, indented, new ArrayList<>());
        announced.add(document);
        return new Redirection(null, new Word(document.body()), true);
    }
}
