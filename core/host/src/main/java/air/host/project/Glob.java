package air.host.project;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** A pattern for paths under a root, in which a star stays within a folder and two stars cross any number of them. */
public final class Glob {

    private final String pattern;
    private final List<PathMatcher> matchers;

    private Glob(String pattern) {
        this.pattern = pattern;
        // For Java, two stars and a slash need at least one folder.
        this.matchers = Stream.of(pattern, pattern.replace("**/", ""))
                .map(text -> FileSystems.getDefault().getPathMatcher("glob:" + text))
                .toList();
    }

    public static Glob of(String pattern) {
        try {
            return new Glob(pattern.replaceAll("^\\./|/$", ""));
        } catch (PatternSyntaxException e) {
            throw new AirException(ErrorKinds.CONFIGURATION, pattern + " is not a glob: " + e.getDescription(), e);
        }
    }

    public boolean matches(Path relative) {
        return matchers.stream().anyMatch(matcher -> matcher.matches(relative));
    }

    /** How many folders deep a match can lie. */
    public int depth() {
        return pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/").length;
    }
}
