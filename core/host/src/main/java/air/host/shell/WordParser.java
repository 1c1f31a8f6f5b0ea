package air.host.shell;

import static java.util.Objects.requireNonNullElse;

import air.host.shell.Node.Computed;
import air.host.shell.Node.Part;
import air.host.shell.Node.Text;
import air.host.shell.Node.Variable;
import air.host.shell.Node.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads words, with their quotes and expansions. */
record WordParser(Cursor cursor) {
    private static final String SEPARATORS = " \t\n;&|<>()";
    private static final Pattern PLAIN = Pattern.compile("[^\\s;&|<>()'\"\\\\$`{}]+");
    private static final Pattern SINGLE_QUOTED = Pattern.compile("'([^']*)'");
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:([A-Za-z_]\\w*|[\\d@*#?$!-])|\\{([A-Za-z_]\\w*)})");
    private static final Pattern PROCESS_SUBSTITUTION = Pattern.compile("[<>]\\(");

    boolean atWord() {
        return cursor.at(PROCESS_SUBSTITUTION) || !(cursor.atEnd() || cursor.atAnyOf(SEPARATORS));
    }

    Word word() {
        if (!atWord()) {
            throw cursor.unexpected();
        }
        var parts = new ArrayList<Part>();
        while (atWord()) {
            unquoted(parts);
        }
        return new Word(parts);
    }

    /** The body of a here-document whose delimiter has no quotes. */
    Word document() {
        var parts = new ArrayList<Part>();
        while (!cursor.atEnd()) {
            quoted(parts);
        }
        return new Word(parts);
    }

    /** What follows {@code ((}. */
    Word arithmetic() {
        var parts = new ArrayList<Part>();
        int open = 0;
        while (open > 0 || !cursor.at(")")) {
            open += cursor.at("(") ? 1 : cursor.at(")") ? -1 : 0;
            quoted(parts);
        }
        cursor.expect("))");
        return new Word(parts);
    }

    private void unquoted(List<Part> parts) {
        if (cursor.skip(PROCESS_SUBSTITUTION)) {
            parts.add(new Text("/dev/fd/63", true));
            parts.add(new Computed("", List.of(substitution())));
        } else if (cursor.at("'")) {
            parts.add(new Text(
                    cursor.take(SINGLE_QUOTED).orElseThrow(cursor::unexpected).group(1), true));
        } else if (cursor.skip("$'")) {
            parts.add(escaped());
        } else if (cursor.skip("\"") || cursor.skip("$\"")) {
            parts.add(new Text("", true));
            while (!cursor.skip("\"")) {
                quoted(parts);
            }
        } else if (cursor.skip("\\")) {
            if (!cursor.skip("\n")) {
                parts.add(new Text(String.valueOf(cursor.next()), true));
            }
        } else if (!expansion(parts, false)) {
            parts.add(new Text(cursor.take(PLAIN).map(MatchResult::group).orElseGet(this::character), false));
        }
    }

    private void quoted(List<Part> parts) {
        if (cursor.skip("\\")) {
            if (!cursor.skip("\n")) {
                parts.add(new Text(cursor.atAnyOf("$`\"\\") ? character() : "\\", true));
            }
        } else if (!expansion(parts, true)) {
            parts.add(new Text(cursor.take(PLAIN).map(MatchResult::group).orElseGet(this::character), true));
        }
    }

    private boolean expansion(List<Part> parts, boolean quoted) {
        int start = cursor.position();
        Optional<MatchResult> variable = cursor.take(VARIABLE);
        List<Node> scripts;
        if (variable.isPresent()) {
            return parts.add(new Variable(
                    requireNonNullElse(variable.get().group(1), variable.get().group(2)), quoted));
        } else if (cursor.skip("$(pwd)") || cursor.skip("`pwd`")) {
            return parts.add(new Variable("PWD", quoted));
        } else if (cursor.skip("$((")) {
            scripts = cursor.nested(this::arithmetic).scripts().toList();
        } else if (cursor.skip("$(")) {
            scripts = List.of(substitution());
        } else if (cursor.skip("${")) {
            scripts = cursor.nested(() -> parameter(quoted)).scripts().toList();
        } else if (cursor.skip("`")) {
            scripts = List.of(cursor.nested(this::backquoted));
        } else {
            return false;
        }
        return parts.add(new Computed(cursor.since(start), scripts));
    }

    private Node substitution() {
        Node script = new ScriptParser(cursor).list();
        cursor.expect(")");
        return script;
    }

    /** Within double quotes, shells disagree on what a single quote in it means. */
    private Word parameter(boolean quoted) {
        var parts = new ArrayList<Part>();
        while (!cursor.skip("}")) {
            if (quoted && cursor.at("'")) {
                throw cursor.unexpected();
            }
            unquoted(parts);
        }
        return new Word(parts);
    }

    private Node backquoted() {
        var script = new StringBuilder();
        while (!cursor.skip("`")) {
            boolean escape = cursor.skip("\\");
            script.append(escape && !cursor.atAnyOf("$`\\") ? '\\' : cursor.next());
        }
        return new ScriptParser(cursor.over(script.toString())).script();
    }

    /** What follows {@code $'}. Codes for characters are not worked out. */
    private Part escaped() {
        int start = cursor.position();
        while (!cursor.at("'")) {
            cursor.skip("\\");
            cursor.next();
        }
        String text = cursor.since(start).replace("\\n", "\n").replace("\\t", "\t");
        cursor.expect("'");
        return text.contains("\\") ? new Computed(text, List.of()) : new Text(text, true);
    }

    private String character() {
        return String.valueOf(cursor.next());
    }
}
