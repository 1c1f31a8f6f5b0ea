package air.cli;

import air.cli.commands.ApprovalCommands;
import air.cli.commands.ArtifactCommands;
import air.cli.commands.CapabilityCommands;
import air.cli.commands.CheckCommand;
import air.cli.commands.ConfigCommand;
import air.cli.commands.DeclaredCommand;
import air.cli.commands.EventCommands;
import air.cli.commands.FirstWord;
import air.cli.commands.InitCommand;
import air.cli.commands.PermissionCommands;
import air.cli.commands.PluginAuthoring;
import air.cli.commands.PluginCommands;
import air.cli.commands.SessionCommands;
import air.cli.commands.ToolCommands;
import air.cli.commands.TrustCommand;
import air.cli.completion.CompletionCommand;
import air.cli.context.Context;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Air's own commands and the plugins'. Only the one that a command line names is built, which shortens the start. */
final class CommandTree {
    private static final Set<String> OPTIONS_WITH_VALUE =
            Set.of("-C", "--session", "--permissions", "--set", "--model");

    private static final String CONVERSATION = "tui";

    private CommandTree() {}

    /** {@code help} stands for {@code --help}. At a terminal, nothing but options opens the conversation. */
    static List<String> spelledOut(Context context, List<String> arguments) {
        if (firstWord(arguments).equals("help")) {
            var words = new ArrayList<>(arguments);
            words.remove(placeOfFirstWord(arguments));
            words.add("--help");
            return spelledOut(context, words);
        }
        boolean converses = context.console().isInteractive()
                && firstWord(arguments).isEmpty()
                && arguments.stream().noneMatch(Set.of("-h", "--help", "--version", "--json")::contains)
                && context.catalog().findCommand(CONVERSATION).isPresent();
        return converses
                ? Stream.concat(Stream.of(CONVERSATION), arguments.stream()).toList()
                : arguments;
    }

    static CommandLine build(Context context, Path builtIns, List<String> arguments) {
        Map<String, FirstWord> commands = own(context, builtIns);
        String named = firstWord(arguments);
        if (!commands.containsKey(named)) {
            DeclaredCommand.byFirstWord(context).forEach(commands::putIfAbsent);
        }
        FirstWord chosen = commands.get(named);
        return chosen == null
                ? rootOf(context, commands, FirstWord::listing)
                : rootOf(
                        context,
                        Map.of(named, chosen),
                        command -> command.whole().get());
    }

    static CommandLine buildAll(Context context, Path builtIns) {
        Map<String, FirstWord> commands = own(context, builtIns);
        DeclaredCommand.byFirstWord(context).forEach(commands::putIfAbsent);
        return rootOf(context, commands, command -> command.whole().get());
    }

    private static CommandLine rootOf(
            Context context, Map<String, FirstWord> commands, Function<FirstWord, Object> make) {
        var root = new CommandLine(context.options());
        commands.forEach((word, command) -> root.addSubcommand(word, make.apply(command)));
        // What users and manifests wrote stays text.
        return root.setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28)
                .registerConverter(Path.class, CommandTree::path);
    }

    private static Map<String, FirstWord> own(Context context, Path builtIns) {
        var commands = new LinkedHashMap<String, FirstWord>();
        commands.put("init", FirstWord.of(InitCommand.class, () -> new InitCommand(context)));
        commands.put("check", CheckCommand.word(context));
        commands.put("tool", FirstWord.of(ToolCommands.class, () -> new ToolCommands(context)));
        commands.put(
                "approvals", FirstWord.of(ApprovalCommands.Waiting.class, () -> new ApprovalCommands.Waiting(context)));
        commands.put(
                "approve", FirstWord.of(ApprovalCommands.Approve.class, () -> new ApprovalCommands.Approve(context)));
        commands.put("deny", FirstWord.of(ApprovalCommands.Deny.class, () -> new ApprovalCommands.Deny(context)));
        commands.put("resume", FirstWord.of(ApprovalCommands.Resume.class, () -> new ApprovalCommands.Resume(context)));
        commands.put("permission", FirstWord.of(PermissionCommands.class, () -> new PermissionCommands(context)));
        commands.put("trust", FirstWord.of(TrustCommand.class, () -> new TrustCommand(context)));
        commands.put("config", FirstWord.of(ConfigCommand.class, () -> new ConfigCommand(context)));
        commands.put("events", FirstWord.of(EventCommands.class, () -> new EventCommands(context)));
        commands.put("session", FirstWord.of(SessionCommands.class, () -> new SessionCommands(context)));
        commands.put("artifact", FirstWord.of(ArtifactCommands.class, () -> new ArtifactCommands(context)));
        commands.put(
                "plugin",
                FirstWord.of(
                        PluginCommands.class,
                        () -> new PluginAuthoring(context, builtIns).addTo(new PluginCommands(context))));
        commands.put("capability", FirstWord.of(CapabilityCommands.class, () -> new CapabilityCommands(context)));
        commands.put(
                "completion",
                FirstWord.of(
                        CompletionCommand.class,
                        () -> new CompletionCommand(context, () -> buildAll(context, builtIns))));
        return commands;
    }

    private static Path path(String text) {
        if (text.isEmpty()) {
            throw new CommandLine.TypeConversionException("it is empty");
        }
        return Path.of(text);
    }

    private static String firstWord(List<String> arguments) {
        int place = placeOfFirstWord(arguments);
        return place < arguments.size() ? arguments.get(place) : "";
    }

    private static int placeOfFirstWord(List<String> arguments) {
        int place = 0;
        while (place < arguments.size() && arguments.get(place).startsWith("-")) {
            place += OPTIONS_WITH_VALUE.contains(arguments.get(place)) ? 2 : 1;
        }
        return place;
    }
}
