package air.host.shell;

import air.host.shell.Node.And;
import air.host.shell.Node.Assignment;
import air.host.shell.Node.For;
import air.host.shell.Node.Loop;
import air.host.shell.Node.Maybe;
import air.host.shell.Node.Or;
import air.host.shell.Node.Redirection;
import air.host.shell.Node.Sequence;
import air.host.shell.Node.Simple;
import air.host.shell.Node.Subshell;
import air.host.shell.Node.Unreadable;
import air.host.shell.Node.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the POSIX shell's language, and the additions of bash that one-liners use. */
final class ScriptParser {
    private static final String WORD_END = "(?=[ \t\n;&|<>()]|\\z)";
    private static final Pattern BLANKS = Pattern.compile("(?:[ \t]|\\\\\n)*+(?:#[^\n]*)?");
    private static final Pattern LIST_END =
            Pattern.compile("\\z|\\)|;;|;&|(?:then|elif|else|fi|do|done|esac|})" + WORD_END);
    private static final Pattern OPENING =
            Pattern.compile("\\(\\(|\\(|(?:if|while|until|for|case|function|\\{|\\[\\[)" + WORD_END);
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*)(\\+?)=");
    private static final Pattern SEMICOLON = Pattern.compile(";(?![;&])");
    private static final Pattern PIPE = Pattern.compile("\\|(?!\\|)&?");
    private static final Pattern TIMED_GROUP = Pattern.compile("time[ \t]+(?=[({])");
    private static final Pattern PARENTHESES = Pattern.compile("\\([ \t]*\\)");
    private static final Pattern ARM_END = Pattern.compile(";;&?|;&");
    private static final Pattern TEST_OPERATOR = Pattern.compile("[<>](?!\\()|[&|()\n]");

    private final Cursor cursor;
    private final WordParser words;
    private final RedirectionParser redirections;

    ScriptParser(Cursor cursor) {
        this.cursor = cursor;
        this.words = new WordParser(cursor);
        this.redirections = new RedirectionParser(cursor);
    }

    /** The whole text. What stands before a syntax error is kept, because a shell may run it. */
    Node script() {
        var steps = new ArrayList<Node>();
        try {
            listInto(steps);
            if (!cursor.atEnd()) {
                throw cursor.unexpected();
            }
        } catch (Cursor.SyntaxError e) {
            steps.add(new Unreadable(String.valueOf(e.getMessage())));
        }
        return new Sequence(steps);
    }

    /** Commands, up to the word or the operator that closes them. */
    Node list() {
        return cursor.nested(() -> new Sequence(listInto(new ArrayList<>())));
    }

    private List<Node> listInto(List<Node> steps) {
        for (skipLines(); !cursor.at(LIST_END); skipLines()) {
            Node step = conditions();
            boolean background = cursor.skip("&");
            steps.add(background ? new Subshell(step) : step);
            if (!background && !cursor.skip(SEMICOLON) && !cursor.at("\n") && !cursor.at(LIST_END)) {
                throw cursor.unexpected();
            }
        }
        return steps;
    }

    private Node conditions() {
        Node node = pipeline();
        while (cursor.at("&&") || cursor.at("||")) {
            boolean both = cursor.skip("&&") || !cursor.skip("||");
            skipLines();
            node = both ? new And(node, pipeline()) : new Or(node, pipeline());
        }
        return node;
    }

    private Node pipeline() {
        boolean negated = keyword("!");
        cursor.skip(TIMED_GROUP);
        var stages = new ArrayList<>(List.of(command()));
        while (cursor.skip(PIPE)) {
            skipLines();
            stages.add(command());
        }
        if (stages.size() > 1) {
            return new Node.Pipeline(stages);
        }
        return negated ? new Maybe(stages.get(0)) : stages.get(0);
    }

    private Node command() {
        cursor.skip(BLANKS);
        if (cursor.at(LIST_END)) {
            throw cursor.unexpected();
        }
        Optional<String> opening = cursor.take(OPENING).map(MatchResult::group);
        if (opening.isEmpty()) {
            return simple();
        }
        Node body = cursor.nested(() -> compound(opening.get()));
        var redirected = new ArrayList<Redirection>();
        for (cursor.skip(BLANKS); redirections.atOne(); cursor.skip(BLANKS)) {
            redirected.add(redirections.next());
        }
        return new Sequence(List.of(new Simple(List.of(), List.of(), redirected), body));
    }

    private Node simple() {
        var command = new Simple(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        int start = cursor.position();
        for (; redirections.atOne() || words.atWord(); cursor.skip(BLANKS)) {
            if (redirections.atOne()) {
                command.redirections().add(redirections.next());
            } else if (command.words().isEmpty() && cursor.at(ASSIGNMENT)) {
                command.assignments().add(assignment());
            } else {
                command.words().add(words.word());
            }
        }
        if (cursor.position() == start) {
            throw cursor.unexpected();
        }
        return command.words().size() == 1 && cursor.skip(PARENTHESES) ? function() : command;
    }

    private Assignment assignment() {
        MatchResult head = cursor.take(ASSIGNMENT).orElseThrow();
        var parts = new ArrayList<Node.Part>();
        if (!head.group(2).isEmpty()) {
            parts.add(new Node.Variable(head.group(1), true));
        }
        parts.addAll(words.atWord() ? words.word().parts() : List.of());
        return new Assignment(head.group(1), new Word(parts));
    }

    private Node compound(String opening) {
        return switch (opening) {
            case "((" -> expanding(List.of(words.arithmetic()));
            case "(" -> {
                Node body = list();
                cursor.expect(")");
                yield new Subshell(body);
            }
            case "{" -> listUntil("}");
            case "[[" -> test();
            case "if" -> branches();
            case "for" -> forEach();
            case "case" -> cases();
            case "function" -> {
                nextWord();
                cursor.skip(PARENTHESES);
                yield function();
            }
            default -> new Loop(new Sequence(List.of(listUntil("do"), listUntil("done"))));
        };
    }

    /** A function can call itself, and can take the name of a harmless program. */
    private Node function() {
        skipLines();
        return new Sequence(List.of(new Unreadable("it defines a function"), new Maybe(cursor.nested(this::command))));
    }

    private Node branches() {
        var steps = new ArrayList<Node>();
        do {
            steps.add(new Maybe(new Sequence(List.of(listUntil("then"), new Maybe(list())))));
        } while (keyword("elif"));
        if (keyword("else")) {
            steps.add(new Maybe(list()));
        }
        expectKeyword("fi");
        return new Sequence(steps);
    }

    private Node forEach() {
        cursor.skip(BLANKS);
        String variable = cursor.take(NAME).orElseThrow(cursor::unexpected).group();
        var items = new ArrayList<Word>();
        if (keyword("in")) {
            for (cursor.skip(BLANKS); words.atWord(); cursor.skip(BLANKS)) {
                items.add(words.word());
            }
        } else {
            items.add(Word.UNKNOWN);
        }
        cursor.skip(SEMICOLON);
        expectKeyword("do");
        return new For(variable, items, listUntil("done"));
    }

    private Node cases() {
        var steps = new ArrayList<>(List.of(expanding(List.of(nextWord()))));
        expectKeyword("in");
        for (skipLines(); !keyword("esac"); skipLines()) {
            cursor.skip("(");
            do {
                steps.add(expanding(List.of(nextWord())));
            } while (cursor.skip("|"));
            cursor.expect(")");
            steps.add(new Maybe(list()));
            cursor.skip(ARM_END);
        }
        return new Sequence(steps);
    }

    private Node test() {
        var operands = new ArrayList<Word>();
        while (!keyword("]]")) {
            if (!cursor.skip(TEST_OPERATOR)) {
                operands.add(words.word());
            }
        }
        return expanding(operands);
    }

    /** Words that are only compared, so that just their substitutions count. */
    private static Node expanding(List<Word> operands) {
        return new Subshell(
                new Sequence(operands.stream().flatMap(Word::scripts).toList()));
    }

    private Word nextWord() {
        cursor.skip(BLANKS);
        Word word = words.word();
        cursor.skip(BLANKS);
        return word;
    }

    private Node listUntil(String closing) {
        Node body = list();
        expectKeyword(closing);
        return body;
    }

    private boolean keyword(String word) {
        cursor.skip(BLANKS);
        return cursor.at(word) && cursor.skip(Pattern.compile(Pattern.quote(word) + WORD_END));
    }

    private void expectKeyword(String word) {
        skipLines();
        if (!keyword(word)) {
            throw cursor.unexpected();
        }
    }

    private void skipLines() {
        for (cursor.skip(BLANKS); cursor.skip("\n"); cursor.skip(BLANKS)) {
            redirections.readDocuments();
        }
    }
}
