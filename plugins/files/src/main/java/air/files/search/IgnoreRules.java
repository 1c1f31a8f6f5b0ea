package air.files.search;

import air.files.disk.Bytes;
import air.files.text.Conventions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules of the ignore files that bear on one folder. Of those that match, the last decides. */
final class IgnoreRules {
    static final IgnoreRules NONE = new IgnoreRules(List.of());

    private static final Pattern TRAILING_SPACES = Pattern.compile("(?<!\\\\) +$");

    private final List<Rule> rules;

    /** @param base the folder of its file, with a slash at the end */
    private record Rule(String base, Glob glob, boolean negated, boolean foldersOnly) {
        static Optional<Rule> parse(String base, String line) {
            boolean negated = line.startsWith("!");
            boolean foldersOnly = line.endsWith("/");
            return Glob.ofIgnoreRule(line.substring(negated ? 1 : 0, line.length() - (foldersOnly ? 1 : 0)))
                    .map(glob -> new Rule(base, glob, negated, foldersOnly));
        }
    }

    private IgnoreRules(List<Rule> rules) {
        this.rules = rules;
    }

    /** These rules, and then those of an ignore file for a folder. */
    IgnoreRules plus(Path folder, Bytes ignoreFile) {
        String base = folder.getParent() == null ? "/" : folder + "/";
        Stream<Rule> added = new Bytes(Conventions.withoutBom(ignoreFile.raw()))
                .text()
                .lines()
                .map(line -> TRAILING_SPACES.matcher(line).replaceFirst(""))
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .flatMap(line -> Rule.parse(base, line).stream());
        return new IgnoreRules(Stream.concat(rules.stream(), added).toList());
    }

    boolean ignores(Path path, boolean isFolder) {
        String text = path.toString();
        for (int i = rules.size() - 1; i >= 0; i--) {
            Rule rule = rules.get(i);
            if ((isFolder || !rule.foldersOnly())
                    && rule.glob().matches(text.substring(rule.base().length()))) {
                return !rule.negated();
            }
        }
        return false;
    }
}
