package air.cli.context;

import static picocli.CommandLine.ScopeType.INHERIT;

import air.host.permissions.Profile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options that may stand before or after any command. */
@Command(
        name = "air",
        description = "A plugin host for coding agents. All that happens is an event in a local log.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "",
            "Exit codes: 0 done, 1 the work failed, 2 bad usage or configuration, 3 waiting for an",
            "approval, 4 not permitted, 130 interrupted.",
            "",
            "Begin with `air check` in a CMake project, or with `air` alone for a conversation.",
            "`air help COMMAND` explains a command."
        })
public final class GlobalOptions {
    /** The long names, which no plugin's option can have. */
    public static final Set<String> NAMES =
            Set.of("json", "session", "permissions", "set", "yes", "dev", "verbose", "help");

    @Option(
            names = "-C",
            paramLabel = "DIR",
            scope = INHERIT,
            description = "Start in this folder, as the project root.")
    @Nullable
    Path projectRoot;

    @Option(names = "--json", scope = INHERIT, description = "Print the result as JSON.")
    boolean json;

    @Option(
            names = "--session",
            paramLabel = "ID",
            scope = INHERIT,
            description = "Use this session, not the current one.")
    @Nullable
    String session;

    @Option(
            names = "--permissions",
            paramLabel = "PROFILE",
            completionCandidates = Profiles.class,
            scope = INHERIT,
            description = "read-only, careful, default or high.")
    @Nullable
    String permissions;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            scope = INHERIT,
            description = "Override a setting, such as cpp.jobs=4.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--yes", scope = INHERIT, description = "Answer yes to what would ask.")
    boolean yes;

    @Option(names = "--dev", scope = INHERIT, description = "Publish events of undeclared types, without storing them.")
    boolean development;

    @Option(names = "--verbose", scope = INHERIT, description = "Show each program and its output.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show Air's version.")
    boolean version;

    static final class Profiles implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Profile.values()).map(Profile::word).iterator();
        }
    }

    /** The value of the last {@code -C}, in any of its spellings. */
    static Optional<String> projectRootIn(List<String> arguments) {
        String root = null;
        for (int i = 0; i < arguments.size() && !arguments.get(i).equals("--"); i++) {
            String word = arguments.get(i);
            if (word.equals("-C") && i + 1 < arguments.size()) {
                root = arguments.get(++i);
            } else if (word.startsWith("-C")) {
                root = word.substring(word.startsWith("-C=") ? 3 : 2);
            }
        }
        return Optional.ofNullable(root);
    }
}
