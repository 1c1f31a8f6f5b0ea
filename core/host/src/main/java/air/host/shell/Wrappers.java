package air.host.shell;

import static air.host.shell.Arguments.skip;
import static java.util.stream.Collectors.joining;

import air.host.shell.Deed.Gravity;
import air.host.shell.Deed.Nature;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks through the programs that start another, to the one that does the work. */
record Wrappers(Conduct command, Arguments arguments, Inner inner) {
    private static final Pattern SETTING = Pattern.compile("(?s)(\\w+)=.*");
    private static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "zsh", "ksh");

    /** Follows what a wrapper starts. */
    interface Inner {
        void command(List<Argument> words, Situation situation);

        void script(String text, Situation situation);

        /** The files whose names the previous stage of a pipeline prints, if that is known. */
        Argument.@Nullable Found input();

        void prints(Argument.Found files);
    }

    /** The script of {@code sh -c SCRIPT}. */
    static Optional<Argument> scriptOf(Arguments arguments) {
        List<Argument> operands = arguments.afterOptions("-[a-z]*[oO]");
        return SHELLS.contains(arguments.name()) && arguments.before(operands).has("-[a-z]*c[a-z]*")
                ? operands.stream().findFirst()
                : Optional.empty();
    }

    /** Says false if the program is no wrapper. */
    boolean describe() {
        switch (arguments.name()) {
            case "nohup", "setsid", "builtin", "busybox" -> start(arguments.afterOptions());
            case "exec" -> start(arguments.afterOptions("-a"));
            case "nice", "ionice" -> start(arguments.afterOptions("-n", "-c", "--adjustment"));
            case "stdbuf" -> start(arguments.afterOptions("-i", "-o", "-e"));
            case "timeout" -> start(skip(1, arguments.afterOptions("-k", "-s", "--kill-after", "--signal")));
            case "taskset" -> start(skip(1, arguments.afterOptions()));
            case "time" -> time();
            case "command" ->
                start(arguments.before(arguments.afterOptions()).has("-p?[vV]") ? List.of() : arguments.afterOptions());
            case "env" -> environment(arguments.afterOptions("-u", "-C", "--unset", "--chdir"));
            case "sudo", "doas", "pkexec" -> {
                command.warns(Gravity.SENSITIVE, "acts as another user");
                environment(arguments.afterOptions("-u", "-g", "-D", "-p", "--user"));
            }
            case "flock" -> watch(skip(1, arguments.afterOptions("-[wE]")));
            case "strace", "ltrace", "valgrind", "watch", "ccache", "xvfb-run" ->
                watch(arguments.afterOptions("-[eospn]"));
            case "xargs" -> xargs();
            case "find" -> find();
            case "trap" -> interpret(arguments.operands().stream().findFirst().orElse(Argument.of("")));
            case "sh", "bash", "dash", "zsh", "ksh" ->
                scriptOf(arguments).ifPresentOrElse(this::interpret, this::scriptFile);
            default -> {
                return false;
            }
        }
        return true;
    }

    private void start(List<Argument> words) {
        start(words, command.situation());
    }

    private void start(List<Argument> words, Situation situation) {
        command.is(words.isEmpty() ? Nature.READ_ONLY : Nature.WRAPPER);
        inner.command(words, situation);
    }

    /** For those that also write files of their own. */
    private void watch(List<Argument> words) {
        command.is(Nature.ORDINARY);
        inner.command(words, command.situation());
    }

    private void time() {
        List<Argument> words = arguments.afterOptions("-f", "-o");
        command.touches(Access.WRITE, arguments.before(words).valuesOf("-o", "--output"));
        start(words);
    }

    /** Without a program, {@code env} prints the user's variables, which may hold secrets. */
    private void environment(List<Argument> words) {
        Arguments options = arguments.before(words);
        Situation situation = command.situation();
        for (Argument folder : options.valuesOf("-C", "--chdir")) {
            situation = situation.in(folder);
        }
        int settings = 0;
        for (Argument word : words) {
            Matcher setting = SETTING.matcher(word.text());
            if (!setting.matches()) {
                break;
            }
            situation = situation.with(setting.group(1), word.from(setting.end(1) + 1));
            settings++;
        }
        if (options.hasFlag("S", "split-string")) {
            command.warns(Gravity.UNCLEAR, "splits its command itself");
        }
        if (settings == words.size()) {
            command.is(Nature.ORDINARY);
        } else {
            start(skip(settings, words), situation);
        }
    }

    private void xargs() {
        List<Argument> words = arguments.afterOptions("-[nPILdsaE]|--(max-args|max-procs|delimiter|arg-file)");
        Arguments options = arguments.before(words);
        command.touches(Access.READ, options.valuesOf("-a", "--arg-file"));
        String placeholder = options.valuesOf("-I", "--replace").stream()
                .map(Argument::text)
                .findFirst()
                .orElse("{}");
        Argument file = Argument.oneOf(options.has("-a.*|--arg-file.*") ? null : inner.input());
        Stream<Argument> appended =
                options.has("-[Ii].*|--replace.*") || words.isEmpty() ? Stream.empty() : Stream.of(file);
        start(Stream.concat(filling(placeholder, file, words), appended).toList());
    }

    private void find() {
        List<Argument> rest = arguments.rest().stream()
                .dropWhile(word -> word.text().matches("-[HLP]"))
                .toList();
        List<Argument> named = rest.stream()
                .takeWhile(word -> !word.text().matches("(?s)[-(!].*"))
                .toList();
        List<Argument> roots = named.isEmpty() ? List.of(Argument.of(".")) : named;
        boolean deletes = arguments.has("-delete");
        var found = new Argument.Found(roots, namesFound(rest));
        command.readOnlyUnless(deletes || arguments.has("-f(print0?|printf|ls)") || arguments.isOpen())
                .touches(Access.LIST, roots);
        if (deletes) {
            boolean selects = arguments.has("-(i?name|i?path|i?regex|newer|[acm](time|min)|empty|size)");
            command.touches(Access.WRITE_TREE, selects ? List.of(Argument.oneOf(found)) : roots);
        } else if (!arguments.has("-(printf|exec|execdir|ok|okdir|ls)")) {
            inner.prints(found);
        }
        for (int i = 0; i < rest.size(); i++) {
            List<Argument> after = skip(i + 1, rest);
            if (rest.get(i).text().matches("-f(print0?|printf|ls)")) {
                command.touches(Access.WRITE, after.stream().limit(1).toList());
            } else if (rest.get(i).text().matches("-(exec|ok)(dir)?")) {
                List<Argument> words = after.stream()
                        .takeWhile(word -> !word.text().matches("[;+]"))
                        .toList();
                inner.command(filling("{}", Argument.oneOf(found), words).toList(), command.situation());
            }
        }
    }

    private void interpret(Argument script) {
        command.is(Nature.WRAPPER);
        if (script.known()) {
            inner.script(script.text(), command.situation());
        } else {
            command.warns(Gravity.UNCLEAR, "runs a script that cannot be told beforehand");
        }
    }

    private void scriptFile() {
        command.is(Nature.ORDINARY).mayTouchAny(Access.MENTION);
        if (arguments.operands().isEmpty() || arguments.has("-s?|/dev/.*")) {
            command.warns(Gravity.UNCLEAR, "runs a script from its input");
        }
    }

    /** The {@code -name} tests narrow a search unless one is negated, or is an alternative to another kind of test. */
    private NameFilter namesFound(List<Argument> words) {
        String tests = words.stream().map(Argument::text).collect(joining(" ", " ", " "));
        boolean narrows = !tests.matches("(?s).* (-not|!) (-name|\\().*")
                && !tests.replaceAll("-name \\S+ -or? (?=-name )", "").matches("(?s).* -or? .*");
        return NameFilter.of(narrows ? arguments.following("-name") : List.of(), List.of());
    }

    private static Stream<Argument> filling(String placeholder, Argument file, List<Argument> words) {
        return words.stream()
                .map(word -> word.text().equals(placeholder)
                        ? file
                        : word.text().contains(placeholder) ? new Argument(word.text(), false) : word);
    }
}
