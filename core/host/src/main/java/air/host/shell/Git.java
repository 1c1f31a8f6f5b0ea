package air.host.shell;

import air.host.shell.Deed.Gravity;
import java.util.List;
import java.util.Set;

/** Tells the git commands that only look from those that change something. */
record Git(Conduct command, Arguments arguments) {
    private static final String LISTING = "-[alrv]+|--(all|list|remotes|verbose|show-current|merged|no-merged|sort=.*)";

    void describe() {
        List<Argument> remainder = arguments.afterOptions("-C", "-c", "--git-dir", "--work-tree");
        Arguments global = arguments.before(remainder);
        if (remainder.isEmpty()) {
            command.readOnlyUnless(!global.has("--version"));
            return;
        }
        var own = new Arguments(remainder);
        boolean runsOthers = global.has("-c.*|-p|--(config-env|exec-path|paginate).*")
                || own.has("-O.*|--(output|ext-diff|open-files-in-pager).*")
                || own.isOpen();
        command.readOnlyUnless(runsOthers || !own.program().known() || !onlyLooks(own))
                .mayTouchAny(Access.LIST)
                .touches(Access.WRITE, own.valuesOf("--output"))
                .touches(Access.SEARCH, own.has("--no-index") ? own.operands() : List.of());
        if (own.name().equals("clean") && own.hasFlag("xX", "") && !own.hasFlag("n", "dry-run")) {
            command.warns(Gravity.SENSITIVE, "removes ignored files, and Air's sessions and backups are among them");
        }
    }

    private static boolean onlyLooks(Arguments own) {
        String first = own.rest().isEmpty() ? "" : own.rest().get(0).text();
        return switch (own.program().text()) {
            case "status",
                    "diff",
                    "log",
                    "show",
                    "blame",
                    "grep",
                    "shortlog",
                    "describe",
                    "rev-parse",
                    "rev-list",
                    "ls-files",
                    "ls-tree",
                    "cat-file",
                    "merge-base",
                    "show-ref",
                    "check-ignore",
                    "version" -> true;
            case "branch", "tag", "remote" ->
                own.rest().stream().allMatch(word -> word.text().matches(LISTING));
            case "stash", "worktree", "submodule" ->
                Set.of("list", "show", "status").contains(first);
            case "config" -> Set.of("--get", "get").contains(first);
            default -> false;
        };
    }
}
