package air.host.shell;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One state that the shell may be in.
 *
 * @param directory null if only running the line would tell
 * @param steered whether a variable has been set that changes what code a program's name stands for
 */
record Situation(@Nullable Path directory, Map<String, Argument> variables, boolean steered) {
    /** The values of other variables may be secrets, which must not reach a prompt or the log. */
    private static final Pattern PUBLIC = Pattern.compile("HOME|USER|TMPDIR|AIR_HOME|XDG_\\w+");

    private static final Pattern STEERING = Pattern.compile(
            "PATH|ENV|BASH_\\w+|SHELLOPTS|PS4|(LD|DYLD|GIT)_\\w+|\\w*PAGER|RIPGREP_CONFIG_PATH|HOME|XDG_CONFIG_HOME");

    static Situation initial(Path directory, Map<String, String> environment) {
        var variables = new HashMap<String, Argument>();
        environment.forEach((name, value) -> variables.put(
                name, PUBLIC.matcher(name).matches() ? Argument.of(value) : new Argument("$" + name, false)));
        variables.remove("PWD");
        return new Situation(directory, Map.copyOf(variables), false);
    }

    /** A variable that is not set is most likely empty, but the shell has some of its own. */
    Argument valueOf(String name) {
        if (name.equals("PWD") && !variables.containsKey(name)) {
            return directory == null ? Argument.UNKNOWN : Argument.of(directory.toString());
        }
        return name.matches("[#?$!]") ? Argument.of("0") : variables.getOrDefault(name, new Argument("", false));
    }

    Situation with(String name, Argument value) {
        var changed = new HashMap<>(variables);
        changed.put(name, value);
        boolean steers =
                STEERING.matcher(name).matches() && !(name.endsWith("PAGER") && value.equals(Argument.of("cat")));
        return new Situation(directory, Map.copyOf(changed), steered || steers);
    }

    Situation in(Argument folder) {
        Path next = folder.known() ? resolve(folder.text()).map(Path::normalize).orElse(null) : null;
        return new Situation(next, variables, steered);
    }

    Optional<Path> resolve(String path) {
        if (path.indexOf('\0') >= 0) {
            return Optional.empty();
        }
        return path.startsWith("/")
                ? Optional.of(Path.of(path))
                : Optional.ofNullable(directory).map(base -> base.resolve(path));
    }
}
