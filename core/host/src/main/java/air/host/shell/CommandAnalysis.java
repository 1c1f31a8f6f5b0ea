package air.host.shell;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import air.host.processes.ShellWords;
import air.host.shell.Deed.Gravity;
import air.host.shell.Deed.Nature;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a command may do, without running any of it. A shell's script is followed through every branch, with
 * the set of folders and variables that each step may meet.
 */
public final class CommandAnalysis {
    private static final int MOST_STEPS = 5000;
    private static final int MOST_NESTING = 200;
    private static final int MOST_ITEMS_FOLLOWED = 200;
    private static final Pattern SETTING = Pattern.compile("(?s)(\\w+)(\\+?)=.*");

    /** They change how the shell reads the rest. */
    private static final Set<String> SYNTAX_VARIABLES = Set.of("IFS", "CDPATH", "GLOBIGNORE");

    private final Set<Deed> deeds = new LinkedHashSet<>();
    private String line = "";
    private int steps;
    private int nesting;
    private boolean fed;
    private Argument.@Nullable Found input;
    private Argument.@Nullable Found output;

    /** The states in which the shell may be left, by exit status. */
    private record Outcome(Set<Situation> succeeded, Set<Situation> failed) {
        static Outcome of(Set<Situation> either) {
            return new Outcome(either, either);
        }

        Set<Situation> any() {
            return union(succeeded, failed);
        }
    }

    /** The script or the command as text, and what it may do. */
    public record Result(String line, List<Deed> deeds) {}

    private CommandAnalysis() {}

    /** The deeds of a program that is started directly. Of {@code sh -c SCRIPT}, only the script counts. */
    public static Result of(List<String> command, Path directory, Map<String, String> environment) {
        var analysis = new CommandAnalysis();
        var arguments = new Arguments(command.stream().map(Argument::of).toList());
        Situation start = Situation.initial(directory, environment);
        Optional<Argument> script =
                Wrappers.scriptOf(arguments).filter(found -> !command.get(0).matches("(?!/(usr/)?bin/).*/.*"));
        analysis.line = script.map(Argument::text).orElseGet(() -> ShellWords.join(command));
        if (script.isPresent()) {
            analysis.interpret(analysis.line, start);
        } else {
            analysis.launch(arguments.words(), start);
        }
        return new Result(analysis.line, List.copyOf(analysis.deeds));
    }

    private Outcome interpret(String script, Situation situation) {
        return follow(new ScriptParser(new Cursor(script)).script(), Set.of(situation));
    }

    private Outcome follow(Node node, Set<Situation> before) {
        if (!isWithinLimits()) {
            return Outcome.of(before);
        }
        nesting++;
        Outcome outcome = step(node, before);
        nesting--;
        return outcome;
    }

    private Outcome step(Node node, Set<Situation> before) {
        if (node instanceof Node.Simple simple) {
            return forEach(before, situation -> simple(simple, situation));
        } else if (node instanceof Node.Sequence sequence) {
            Outcome outcome = Outcome.of(before);
            for (Node step : sequence.steps()) {
                outcome = follow(step, outcome.any());
            }
            return outcome;
        } else if (node instanceof Node.And and) {
            Outcome first = follow(and.first(), before);
            Outcome second = follow(and.second(), first.succeeded());
            return new Outcome(second.succeeded(), union(first.failed(), second.failed()));
        } else if (node instanceof Node.Or or) {
            Outcome first = follow(or.first(), before);
            Outcome second = follow(or.second(), first.failed());
            return new Outcome(union(first.succeeded(), second.succeeded()), second.failed());
        } else if (node instanceof Node.Maybe maybe) {
            return Outcome.of(union(before, follow(maybe.body(), before).any()));
        } else if (node instanceof Node.Loop loop) {
            return Outcome.of(repeat(loop.body(), before));
        } else if (node instanceof Node.For loop) {
            return forEach(before, situation -> iterate(loop, situation));
        } else if (node instanceof Node.Pipeline pipeline) {
            pipe(pipeline.stages(), before);
        } else if (node instanceof Node.Subshell subshell) {
            follow(subshell.body(), before);
        } else if (node instanceof Node.Unreadable unreadable) {
            giveUp(unreadable.why());
        }
        return Outcome.of(before);
    }

    private void pipe(List<Node> stages, Set<Situation> before) {
        boolean wasFed = fed;
        for (Node stage : stages) {
            output = null;
            follow(stage, before);
            input = stage instanceof Node.Simple ? output : null;
            fed = true;
        }
        input = null;
        fed = wasFed;
    }

    /** Follows a body until it leads to no new state. */
    private Set<Situation> repeat(Node body, Set<Situation> before) {
        var seen = new LinkedHashSet<>(before);
        Set<Situation> fresh = before;
        for (int round = 0; round < 8 && !fresh.isEmpty(); round++) {
            fresh = follow(body, fresh).any();
            fresh.removeAll(seen);
            seen.addAll(fresh);
        }
        if (!fresh.isEmpty()) {
            giveUp("a loop keeps changing its folder or a variable");
        }
        return seen;
    }

    private Outcome iterate(Node.For loop, Situation before) {
        List<Argument> items = expand(loop.items(), before);
        boolean followed = !items.isEmpty()
                && items.size() <= MOST_ITEMS_FOLLOWED
                && items.stream().allMatch(Argument::known);
        if (!followed) {
            return Outcome.of(repeat(loop.body(), Set.of(set(before, loop.variable(), Argument.UNKNOWN))));
        }
        Set<Situation> states = Set.of(before);
        for (Argument item : items) {
            Set<Situation> bound = states.stream()
                    .map(state -> set(state, loop.variable(), item))
                    .collect(toSet());
            states = follow(loop.body(), bound).any();
        }
        return Outcome.of(states);
    }

    private Outcome simple(Node.Simple command, Situation before) {
        List<Argument> words = expand(command.words(), before);
        for (Node.Redirection redirection : command.redirections()) {
            Access access = redirection.access();
            substitute(redirection.target(), before);
            if (access != null) {
                var conduct = new Conduct(
                        new Arguments(words.isEmpty() ? List.of(Argument.of(line)) : words), before, fed, deeds::add);
                new Expansion(before).of(redirection.target()).forEach(target -> conduct.redirects(access, target));
            }
        }
        Situation assigned = before;
        for (Node.Assignment assignment : command.assignments()) {
            substitute(assignment.value(), assigned);
            assigned = set(assigned, assignment.variable(), new Expansion(assigned).whole(assignment.value()));
        }
        if (words.isEmpty()) {
            return Outcome.of(Set.of(assigned));
        }
        boolean wasFed = fed;
        fed |= command.redirections().stream().anyMatch(Node.Redirection::feeds);
        Outcome outcome = launch(words, assigned);
        fed = wasFed;
        // Assignments before a program hold for it alone, but before some built-in commands they last.
        return assigned.equals(before) || !outcome.any().equals(Set.of(assigned))
                ? outcome
                : Outcome.of(Set.of(before));
    }

    private Outcome launch(List<Argument> words, Situation situation) {
        if (words.isEmpty() || !isWithinLimits()) {
            return Outcome.of(Set.of(situation));
        }
        var arguments = new Arguments(words);
        var command = new Conduct(arguments, situation, fed, deeds::add);
        nesting++;
        Outcome outcome = Outcome.of(Set.of(situation));
        if (!arguments.program().known()) {
            deeds.add(new Deed.Warning(line, Gravity.UNCLEAR, "runs a program that cannot be told beforehand"));
        } else if (changesTheShell(arguments)) {
            outcome = builtIn(arguments, command.is(Nature.READ_ONLY), situation);
        } else if (!new Wrappers(command, arguments, new Following()).describe()) {
            new Programs(command, arguments).describe();
        }
        nesting--;
        return outcome;
    }

    /** Without an operand, those that set variables print them all. */
    private static boolean changesTheShell(Arguments arguments) {
        return arguments.program().text().matches("cd|pushd|popd|read|unset|eval")
                || (arguments.program().text().matches("export|local|declare|readonly")
                        && !arguments.operands().isEmpty());
    }

    private Outcome builtIn(Arguments arguments, Conduct command, Situation before) {
        return switch (arguments.name()) {
            case "cd", "pushd", "popd" -> {
                Argument named = arguments.operands().stream()
                        .findFirst()
                        .orElse(before.valueOf(arguments.name().equals("cd") ? "HOME" : "DIRSTACK"));
                Situation moved = before.in(named.text().equals("-") ? before.valueOf("OLDPWD") : named)
                        .with("OLDPWD", before.valueOf("PWD"));
                if (!arguments.name().equals("cd")) {
                    // Only the top of the stack is kept.
                    moved = moved.with(
                            "DIRSTACK", arguments.name().equals("pushd") ? before.valueOf("PWD") : Argument.UNKNOWN);
                }
                boolean exists = moved.directory() != null && Files.isDirectory(moved.directory());
                yield new Outcome(Set.of(moved), Set.of(exists ? moved : before));
            }
            case "eval" -> {
                if (!arguments.rest().stream().allMatch(Argument::known)) {
                    command.warns(Gravity.UNCLEAR, "runs a script that cannot be told beforehand");
                    yield Outcome.of(Set.of(before));
                }
                yield interpret(arguments.rest().stream().map(Argument::text).collect(joining(" ")), before);
            }
            default -> Outcome.of(Set.of(declare(arguments, before)));
        };
    }

    private Situation declare(Arguments arguments, Situation before) {
        Situation after = before;
        for (Argument word : arguments.operands()) {
            Matcher setting = SETTING.matcher(word.text());
            if (setting.matches()) {
                after = set(
                        after,
                        setting.group(1),
                        setting.group(2).isEmpty() ? word.from(setting.end(2) + 1) : Argument.UNKNOWN);
            } else if (arguments.name().matches("read|unset")) {
                after = after.with(
                        word.text(), new Argument(arguments.name().equals("read") ? "$" + word.text() : "", false));
            }
        }
        return after;
    }

    /** {@code IFS= read} is the usual way to read whole lines. */
    private Situation set(Situation before, String variable, Argument value) {
        if (SYNTAX_VARIABLES.contains(variable) && !value.equals(Argument.of(""))) {
            giveUp("it sets " + variable);
        }
        return before.with(variable, value);
    }

    private List<Argument> expand(List<Node.Word> words, Situation situation) {
        words.forEach(word -> substitute(word, situation));
        output = null; // What a substitution prints is not the command's output.
        return words.stream()
                .map(new Expansion(situation)::of)
                .flatMap(List::stream)
                .toList();
    }

    private void substitute(Node.Word word, Situation situation) {
        word.scripts().forEach(script -> follow(script, Set.of(situation)));
    }

    private boolean isWithinLimits() {
        boolean within = ++steps <= MOST_STEPS && nesting <= MOST_NESTING;
        if (!within) {
            giveUp("it is too long to follow");
        }
        return within;
    }

    private void giveUp(String why) {
        deeds.add(new Deed.Warning(line, Gravity.UNCLEAR, "cannot be understood: " + why));
    }

    private Outcome forEach(Set<Situation> situations, Function<Situation, Outcome> step) {
        var outcome = new Outcome(new LinkedHashSet<>(), new LinkedHashSet<>());
        for (Situation situation : situations) {
            Outcome one = isWithinLimits() ? step.apply(situation) : Outcome.of(Set.of(situation));
            outcome.succeeded().addAll(one.succeeded());
            outcome.failed().addAll(one.failed());
        }
        return outcome;
    }

    private static Set<Situation> union(Set<Situation> some, Set<Situation> others) {
        var all = new LinkedHashSet<>(some);
        all.addAll(others);
        return all;
    }

    private final class Following implements Wrappers.Inner {
        @Override
        public void command(List<Argument> words, Situation situation) {
            if (!launch(words, situation).any().equals(Set.of(situation))) {
                giveUp("it changes the shell through another command");
            }
        }

        @Override
        public void script(String text, Situation situation) {
            interpret(text, situation);
        }

        @Override
        public Argument.@Nullable Found input() {
            return input;
        }

        @Override
        public void prints(Argument.Found files) {
            output = files;
        }
    }
}
