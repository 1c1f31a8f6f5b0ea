package air.cli;

import static java.util.stream.Collectors.joining;

import air.host.json.Spelling;
import air.host.json.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Says what is wrong with a command line, and what may have been meant.
 *
 * @param wholeTree builds every command, which only an unknown one is worth
 */
record UsageMistakes(Supplier<CommandLine> wholeTree) {
    private static final int MOST_SUGGESTIONS = 3;

    String explain(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        String message = mistake instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getUnmatched().isEmpty()
                ? unmatched(command, unmatched)
                : String.valueOf(mistake.getMessage());
        return message + (message.endsWith("?") ? "" : ".") + " See `"
                + command.getCommandSpec().qualifiedName() + " --help`";
    }

    /** The subcommands that the help lists. */
    static List<String> choicesOf(CommandLine group) {
        return group.getSubcommands().entrySet().stream()
                .filter(entry ->
                        !entry.getValue().getCommandSpec().usageMessage().hidden())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    private String unmatched(CommandLine command, UnmatchedArgumentException mistake) {
        String word = Violation.abbreviate(mistake.getUnmatched().get(0));
        if (mistake.isUnknownOption()) {
            CommandSpec spec = command.getCommandSpec();
            List<String> names = Stream.concat(
                            spec.optionsMap().keySet().stream(), spec.negatedOptionsMap().keySet().stream())
                    .filter(name -> name.startsWith("--"))
                    .map(name -> name.substring("--".length()))
                    .toList();
            return "there is no option " + word
                    + meant(word.replaceAll("^-+|=.*", ""), names)
                            .map(name -> question("--" + name))
                            .orElse("");
        }
        if (command.getSubcommands().isEmpty()) {
            return "there is no place for the argument " + word + quoting(command, mistake.getUnmatched());
        }
        return "there is no command " + word
                + (command.getParent() == null
                        ? forFirstWord(word)
                        : meant(word, choicesOf(command))
                                .map(UsageMistakes::question)
                                .orElse("; choose from " + String.join(", ", choicesOf(command))));
    }

    /** A word that is right in another place comes before one that is nearly right here. */
    private String forFirstWord(String word) {
        if (word.equals("version")) {
            return question("`air --version`");
        }
        CommandLine root = wholeTree.get();
        List<CommandSpec> deeper = under(root)
                .flatMap(UsageMistakes::under)
                .map(CommandLine::getCommandSpec)
                .toList();
        return named(word, deeper)
                .or(() -> meant(word, choicesOf(root)))
                .or(() -> Spelling.nearest(
                                word, deeper.stream().map(CommandSpec::name).toList())
                        .flatMap(name -> named(name, deeper)))
                .map(UsageMistakes::question)
                .orElse("");
    }

    private static Optional<String> named(String name, List<CommandSpec> commands) {
        List<String> found = commands.stream()
                .filter(command -> command.name().equals(name))
                .map(command -> "`" + command.qualifiedName() + "`")
                .toList();
        return found.isEmpty()
                ? Optional.empty()
                : Optional.of(found.stream().limit(MOST_SUGGESTIONS).collect(joining(" or "))
                        + (found.size() > MOST_SUGGESTIONS ? " or the like" : ""));
    }

    private static Stream<CommandLine> under(CommandLine group) {
        return choicesOf(group).stream().map(group.getSubcommands()::get);
    }

    /** The name that a word is a slip of, or the only one that it begins. */
    private static Optional<String> meant(String word, List<String> names) {
        List<String> longer =
                names.stream().filter(name -> name.startsWith(word)).toList();
        return Spelling.nearest(word, names)
                .or(() -> longer.stream().findFirst().filter(name -> longer.size() == 1));
    }

    private static String quoting(CommandLine command, List<String> rest) {
        List<PositionalParamSpec> places = command.getCommandSpec().positionalParameters();
        if (places.isEmpty()) {
            return "";
        }
        PositionalParamSpec last = places.get(places.size() - 1);
        var words = new ArrayList<>(last.originalStringValues());
        rest.stream().takeWhile(word -> !word.startsWith("-")).forEach(words::add);
        return "; if it is a part of %s, add quotes: \"%s\""
                .formatted(last.paramLabel(), Violation.abbreviate(String.join(" ", words)));
    }

    private static String question(String suggestion) {
        return "; did you mean " + suggestion + "?";
    }
}
