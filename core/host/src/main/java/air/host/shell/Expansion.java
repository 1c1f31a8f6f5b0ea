package air.host.shell;

import static java.util.Objects.requireNonNullElse;

import air.host.project.Disk;
import air.host.shell.Node.Computed;
import air.host.shell.Node.Part;
import air.host.shell.Node.Text;
import air.host.shell.Node.Variable;
import air.host.shell.Node.Word;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns words into arguments as the shell would: the tilde, variables, splitting, braces and file patterns. Until the
 * last step a backslash marks each character that has lost its meaning.
 */
record Expansion(Situation situation) {
    private static final int MOST_ARGUMENTS = 5000;
    private static final Pattern SPECIAL = Pattern.compile("[\\\\*?\\[\\]{},]");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");
    private static final Pattern TILDE = Pattern.compile("(?s)(\\w+=)?~([^/]*)(.*)");

    List<Argument> of(Word word) {
        var arguments = new ArrayList<Argument>();
        for (Argument field : fields(word, true)) {
            var pending = new ArrayDeque<>(List.of(field.text()));
            while (!pending.isEmpty()) {
                if (arguments.size() + pending.size() > MOST_ARGUMENTS) {
                    return List.of(Argument.UNKNOWN);
                }
                String pattern = pending.remove();
                List<String> choices = choices(pattern);
                pending.addAll(choices);
                if (choices.isEmpty()) {
                    arguments.addAll(
                            field.known() ? matches(pattern) : List.of(new Argument(unescape(pattern), false)));
                }
            }
        }
        return arguments;
    }

    /** The value that an assignment gives, which is neither split nor matched. */
    Argument whole(Word word) {
        return fields(word, false).stream()
                .map(field -> new Argument(unescape(field.text()), field.known()))
                .findFirst()
                .orElse(Argument.of(""));
    }

    private List<Argument> fields(Word word, boolean split) {
        var fields = new ArrayList<Argument>();
        var field = new StringBuilder();
        boolean known = true;
        boolean quoted = false;
        for (Part part : withHome(word.parts())) {
            if (part instanceof Text text) {
                field.append(text.quoted() ? escape(text.value()) : text.value());
                quoted |= text.quoted();
            } else if (part instanceof Computed computed) {
                field.append(escape(computed.source()));
                known &= computed.source().isEmpty();
            } else if (part instanceof Variable variable) {
                Argument value = situation.valueOf(variable.name());
                known &= value.known();
                boolean bare = split && !variable.quoted() && value.known();
                String[] pieces = bare
                        ? value.text().replace("\\", "\\\\").split("[ \t\n]+", -1)
                        : new String[] {escape(value.text())};
                for (int i = 0; i < pieces.length - 1; i++) {
                    fields.add(new Argument(field + pieces[i], known));
                    field.setLength(0);
                }
                field.append(pieces[pieces.length - 1]);
            }
        }
        fields.add(new Argument(field.toString(), known));
        return quoted
                ? fields
                : fields.stream().filter(each -> !each.equals(Argument.of(""))).toList();
    }

    private static List<Part> withHome(List<Part> parts) {
        Matcher tilde = TILDE.matcher(
                !parts.isEmpty() && parts.get(0) instanceof Text text && !text.quoted() ? text.value() : "");
        if (!tilde.matches()) {
            return parts;
        }
        Part home =
                tilde.group(2).isEmpty() ? new Variable("HOME", true) : new Computed("~" + tilde.group(2), List.of());
        Stream<Part> start = Stream.of(
                new Text(requireNonNullElse(tilde.group(1), ""), false), home, new Text(tilde.group(3), false));
        return Stream.concat(start, parts.stream().skip(1)).toList();
    }

    /** The patterns that the first innermost pair of braces with a comma stands for; none if there is no such pair. */
    private static List<String> choices(String pattern) {
        var open = new ArrayDeque<List<Integer>>();
        for (int i = 0; i < pattern.length(); i += pattern.charAt(i) == '\\' ? 2 : 1) {
            char next = pattern.charAt(i);
            if (next == '{') {
                open.push(new ArrayList<>(List.of(i)));
            } else if (next == ',' && !open.isEmpty()) {
                open.element().add(i);
            } else if (next == '}' && !open.isEmpty()) {
                List<Integer> marks = open.pop();
                marks.add(i);
                if (marks.size() > 2) {
                    String before = pattern.substring(0, marks.get(0));
                    String after = pattern.substring(i + 1);
                    return IntStream.range(1, marks.size())
                            .mapToObj(n -> before + pattern.substring(marks.get(n - 1) + 1, marks.get(n)) + after)
                            .toList();
                }
            }
        }
        return List.of();
    }

    /** The files that a pattern matches now, or else the pattern itself. */
    private List<Argument> matches(String pattern) {
        String live = ESCAPE.matcher(pattern).replaceAll("");
        boolean followed = !live.matches("(?s).*(\\[:|\\{\\D\\.\\.\\D).*");
        List<String> found = List.of("");
        try {
            for (String segment : isPattern(pattern) && followed ? pattern.split("/", -1) : new String[0]) {
                found = found.stream()
                        .flatMap(prefix -> names(prefix, segment).map(name -> prefix + name + "/"))
                        .limit(MOST_ARGUMENTS + 1)
                        .toList();
            }
        } catch (PatternSyntaxException e) {
            followed = false;
            found = List.of();
        }
        if (found.isEmpty() || found.equals(List.of("")) || found.size() > MOST_ARGUMENTS) {
            return List.of(new Argument(unescape(pattern), followed && found.size() <= MOST_ARGUMENTS));
        }
        return found.stream()
                .map(path -> new Argument(path.substring(0, path.length() - 1), true, unescape(pattern), null))
                .toList();
    }

    private Stream<String> names(String folder, String segment) {
        if (!isPattern(segment)) {
            return Stream.of(unescape(segment));
        }
        PathMatcher matcher = FileSystems.getDefault()
                .getPathMatcher(
                        "glob:" + segment.replaceAll("(?<!\\\\)[{}]", "\\\\$0").replace("[^", "[!"));
        return situation.resolve(folder).stream()
                .flatMap(found -> Disk.listIfReadable(found).stream())
                .map(Path::getFileName)
                .filter(matcher::matches)
                .map(Path::toString)
                .filter(name -> !name.startsWith(".") || segment.startsWith("."));
    }

    private static boolean isPattern(String pattern) {
        return ESCAPE.matcher(pattern).replaceAll("").matches("(?s).*([*?]|\\[.+]).*");
    }

    private static String escape(String text) {
        return SPECIAL.matcher(text).replaceAll("\\\\$0");
    }

    private static String unescape(String pattern) {
        return ESCAPE.matcher(pattern).replaceAll("$1");
    }
}
