package air.cli;

import java.util.HashMap;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** A command's help. The global options are explained once, at the top, so that a command's own stand out. */
final class HelpText {
    private HelpText() {}

    static String of(CommandLine command) {
        command.getCommandSpec()
                .usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .descriptionHeading("%n");
        var sections = new HashMap<>(command.getHelpSectionMap());
        sections.put(UsageMessageSpec.SECTION_KEY_PARAMETER_LIST_HEADING, help -> "\n");
        sections.put(
                UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING,
                help -> help.subcommands().isEmpty() ? "" : "\nCommands:\n");
        if (command.getParent() != null) {
            sections.put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, HelpText::ownOptions);
        }
        command.getCommandSpec().usageMessage().sectionMap(sections);
        return command.getUsageMessage(CommandLine.Help.Ansi.OFF).replaceAll("\n{3,}", "\n\n");
    }

    private static String ownOptions(CommandLine.Help help) {
        List<OptionSpec> own = help.commandSpec().options().stream()
                .filter(option -> !option.inherited())
                .toList();
        return help.optionListExcludingGroups(own) + "\n`air --help` lists the options that every command takes.\n";
    }
}
