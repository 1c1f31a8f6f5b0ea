package air.files.search;

import air.files.disk.Failure;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * A pattern for paths, by the rules of {@code .gitignore}: without a slash it matches a name at any depth, and with one
 * a path from the top. Java's own globs differ from those in {@code **} and in character classes.
 */
final class Glob {
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)(?<folders>(?<![^/])\\*\\*+(?:/|$))|\\*+|\\\\.|\\[[!^]?+\\]?+(?:\\[:[a-z]+:\\]|\\\\.|[^\\]])*+\\]|.");
    private static final Pattern CLASS_TOKEN = Pattern.compile("(?s)\\[:([a-z]+):\\]|\\\\?(.)");

    private final Pattern regex;
    private final boolean byName;

    private Glob(String pattern, boolean braces) {
        byName = !pattern.contains("/");
        var out = new StringBuilder();
        int depth = 0;
        for (Matcher tokens = TOKEN.matcher(pattern.replaceFirst("^/", "")); tokens.find(); ) {
            String token = tokens.group();
            if (braces && token.equals("{")) {
                depth++;
                out.append("(?:");
            } else if (depth > 0 && (token.equals(",") || token.equals("}"))) {
                depth -= token.equals("}") ? 1 : 0;
                out.append(token.equals(",") ? "|" : ")");
            } else if (tokens.group("folders") != null) {
                out.append(token.endsWith("/") ? "(?:.*/)?" : ".*");
            } else {
                out.append(translate(token));
            }
        }
        regex = Pattern.compile(out.toString(), Pattern.DOTALL);
    }

    /** The paths that a caller's pattern selects. After a {@code !} it names the files and folders to leave out. */
    static Predicate<String> selecting(String pattern) {
        if (!pattern.startsWith("!")) {
            return of(pattern)::matches;
        }
        Glob excluded = of(pattern.substring(1).replaceFirst("/$", ""));
        return path ->
                Stream.iterate(path, part -> !part.isEmpty(), Glob::folderOf).noneMatch(excluded::matches);
    }

    private static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** A caller's pattern may also have alternatives in braces. */
    private static Glob of(String pattern) {
        try {
            return new Glob(pattern.replaceFirst("^\\./", "/"), true);
        } catch (PatternSyntaxException e) {
            throw new Failure(pattern + " is not a glob: " + e.getDescription(), e);
        }
    }

    /** A line of an ignore file. Git lets a malformed one match nothing. */
    static Optional<Glob> ofIgnoreRule(String pattern) {
        try {
            return Optional.of(new Glob(pattern, false));
        } catch (PatternSyntaxException e) {
            return Optional.empty();
        }
    }

    boolean matches(String relativePath) {
        return regex.matcher(byName ? relativePath.substring(relativePath.lastIndexOf('/') + 1) : relativePath)
                .matches();
    }

    private static String translate(String token) {
        if (token.startsWith("*")) {
            return "[^/]*";
        }
        if (token.equals("?")) {
            return "[^/]";
        }
        if (token.startsWith("[") && token.length() > 1) {
            return characterClass(token.substring(1, token.length() - 1));
        }
        return literal(token.startsWith("\\") && token.length() > 1 ? token.substring(1) : token);
    }

    private static String characterClass(String members) {
        boolean negated = members.startsWith("!") || members.startsWith("^");
        String translated = CLASS_TOKEN
                .matcher(negated ? members.substring(1) : members)
                .replaceAll(member -> {
                    String name = member.group(1);
                    if (name != null) {
                        String property = name.equals("xdigit")
                                ? "XDigit"
                                : Character.toUpperCase(name.charAt(0)) + name.substring(1);
                        return Matcher.quoteReplacement("\\p{" + property + "}");
                    }
                    return member.group().equals("-") ? "-" : Matcher.quoteReplacement(literal(member.group(2)));
                });
        return "(?!/)[" + (negated ? "^" : "") + translated + "]";
    }

    private static String literal(String character) {
        return "\\x{" + Integer.toHexString(character.codePointAt(0)) + "}";
    }
}
