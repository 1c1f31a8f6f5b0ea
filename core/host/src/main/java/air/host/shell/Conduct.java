package air.host.shell;

import air.host.processes.ShellWords;
import air.host.shell.Deed.Gravity;
import air.host.shell.Deed.Nature;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Collects the deeds of one command.
 *
 * @param fed whether a pipe, a file or a here-document is its input
 */
record Conduct(Arguments arguments, Situation situation, boolean fed, Consumer<Deed> deeds) {
    private static final Pattern SYSTEM_PROGRAM = Pattern.compile("((/usr(/local)?)?/s?bin/)?[^/]+");
    private static final Pattern STREAM = Pattern.compile("-|/dev/(null|zero|u?random|std(in|out|err)|tty|fd/\\d+)");
    private static final Pattern SOCKET = Pattern.compile("/dev/(tcp|udp)/.*");

    /** A program of that name in another folder, or under another {@code PATH}, may be anything. */
    Conduct is(Nature nature) {
        boolean usual = SYSTEM_PROGRAM.matcher(arguments.program().text()).matches() && !situation.steered();
        deeds.accept(new Deed.Run(arguments.texts(), situation.directory(), fed, usual ? nature : Nature.ORDINARY));
        return arguments.program().text().contains("/") ? touches(Access.LIST, List.of(arguments.program())) : this;
    }

    Conduct readOnlyUnless(boolean changes) {
        return is(changes ? Nature.ORDINARY : Nature.READ_ONLY);
    }

    /** The same command, after it has changed its own folder. */
    Conduct in(Argument folder) {
        return new Conduct(arguments, situation.in(folder), fed, deeds);
    }

    Conduct touches(Access access, List<Argument> paths) {
        return touches(access, paths, NameFilter.ALL);
    }

    Conduct touches(Access access, List<Argument> paths, NameFilter names) {
        paths.forEach(path -> touch(access, path, names, arguments.texts()));
        return this;
    }

    void redirects(Access access, Argument path) {
        touch(access, path, NameFilter.ALL, List.of());
    }

    /** Each argument may be a path, or hold one as in {@code --key=PATH}, {@code @PATH} or {@code REVISION:PATH}. */
    Conduct mayTouchAny(Access access) {
        for (Argument word : arguments.rest()) {
            Argument path = word.from(word.text().length()
                    - word.text().replaceFirst("^([^/\\s]*[=:])?@?", "").length());
            if (!path.isOption() && !path.text().contains("\n") && !word.text().contains("://")) {
                touches(access, List.of(word.among() == null ? path : word));
            }
        }
        return this;
    }

    Conduct warns(Gravity gravity, String why) {
        deeds.accept(new Deed.Warning(ShellWords.join(arguments.texts()), gravity, why));
        return this;
    }

    private void touch(Access access, Argument path, NameFilter names, List<String> command) {
        Argument.Found among = path.among();
        if (among != null) {
            switch (access) {
                case LIST -> {}
                case READ, SEARCH -> touches(Access.SEARCH, among.roots(), among.names());
                case MENTION ->
                    touches(Access.MENTION, among.roots()).touches(Access.SEARCH, among.roots(), among.names());
                default -> touches(Access.WRITE_SOME, among.roots(), among.names());
            }
        } else if (!path.known()
                || !(path.text().isEmpty() || STREAM.matcher(path.text()).matches())) {
            touchFile(access, path, names, command);
        }
    }

    private void touchFile(Access access, Argument path, NameFilter names, List<String> command) {
        if (access == Access.WRITE_TREE && path.pattern().matches("(?s)(.*/)?\\*/?")) {
            situation
                    .resolve(path.pattern())
                    .map(Path::getParent)
                    .ifPresent(folder -> deeds.accept(new Deed.Touch(folder, Access.EMPTY, names, command)));
        }
        Optional<Path> resolved = situation
                .resolve(path.text())
                .filter(found -> !SOCKET.matcher(path.text()).matches());
        // With its variable unset, $BUILD/ is the root.
        boolean likely = access == Access.WRITE_TREE && path.text().startsWith("/");
        resolved.filter(found -> path.known() || likely)
                .ifPresent(found -> deeds.accept(new Deed.Touch(found, access, names, command)));
        if ((!path.known() || resolved.isEmpty()) && access != Access.LIST && access != Access.MENTION) {
            warns(Gravity.UNCLEAR, "uses a path that cannot be told beforehand");
        }
    }
}
