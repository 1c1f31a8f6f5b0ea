package air.host.shell;

import air.host.shell.Deed.Gravity;
import java.util.List;

/** Tells the git commands that only look from those that change something. */
record Git(Conduct command, Arguments arguments) {
    private static final String LISTING =
            "-[alrv]+|--(all|list|remotes|verbose|show-current|merged|no-merged|contains|sort=.*)";
    private static final String TAKING_A_PATTERN = "-l|--(list|merged|no-merged|contains)";

    void describe() {
        List<Argument> remainder = arguments.afterOptions("-C", "-c", "--git-dir", "--work-tree");
        Arguments global = arguments.before(remainder);
        if (remainder.isEmpty()) {
            command.readOnlyUnless(!global.has("--version"));
            return;
        }
        Conduct moved = command;
        for (Argument folder : global.valuesOf("-C")) {
            moved = moved.in(folder);
        }
        var own = new Arguments(remainder);
        boolean runsOthers = global.has("-c.*|-p|--(config-env|exec-path|paginate).*")
                || own.has("-O.*|--(output|ext-diff|open-files-in-pager).*");
        boolean looks = own.program().known() && onlyLooks(own);
        moved.readOnlyUnless(runsOthers || !looks)
                .mayTouchAny(looks || own.name().matches("add|commit") ? Access.LIST : Access.MENTION)
                .touches(Access.LIST, Programs.HERE)
                .touches(Access.WRITE, own.valuesOf("--output"));
        describeTree(moved, own, looks);
    }

    private static void describeTree(Conduct git, Arguments own, boolean looks) {
        boolean untracked = own.has("--(no-index|untracked)");
        if (own.name().equals("grep")) {
            List<Argument> paths = own.rest().stream()
                    .dropWhile(word -> !word.text().equals("--"))
                    .skip(1)
                    .toList();
            boolean folders = !paths.isEmpty()
                    && paths.stream().noneMatch(path -> path.text().matches("(?s).*[*?:].*"));
            git.touches(
                    Access.SEARCH, folders ? paths : Programs.HERE, untracked ? NameFilter.ALL : NameFilter.VISIBLE);
        } else if (untracked) {
            git.touches(Access.SEARCH, own.operands());
        }
        if (looks) {
            return;
        }
        if (own.name().matches("reset|checkout|switch|stash|clean|merge|pull|rebase|revert|cherry-pick|apply")
                && !own.has("--")) {
            git.touches(Access.MENTION, Programs.HERE);
        }
        if ((own.name().equals("clean") && own.hasFlag("xX", ""))
                || (own.name().equals("stash") && own.has("-a|--all"))) {
            git.warns(Gravity.SENSITIVE, "removes ignored files, and Air's sessions and backups are among them");
        }
        if (own.name().equals("config") && own.has("--(global|system)|(core|alias|credential)\\..*")) {
            git.warns(Gravity.SENSITIVE, "changes what git does from now on");
        }
    }

    private static boolean onlyLooks(Arguments own) {
        String first = own.rest().isEmpty() ? "" : own.rest().get(0).text();
        boolean lists = own.rest().stream()
                .allMatch(word -> word.text().matches(LISTING) || (!word.isOption() && own.has(TAKING_A_PATTERN)));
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
            case "branch", "tag" -> lists;
            case "remote" ->
                first.matches("|get-url") || (first.equals("-v") && own.rest().size() == 1);
            case "stash", "worktree", "submodule" -> first.matches("list|show|status");
            case "reflog" -> !first.matches("expire|delete|drop");
            case "config" -> first.matches("--get|get|--list|-l|list");
            case "apply" -> own.has("--check") && !own.has("--apply");
            case "clean" -> own.hasFlag("n", "dry-run");
            default -> false;
        };
    }
}
