package air.host.shell;

import static air.host.shell.Access.LIST;
import static air.host.shell.Access.MENTION;
import static air.host.shell.Access.OUTPUT;
import static air.host.shell.Access.READ;
import static air.host.shell.Access.SEARCH;
import static air.host.shell.Access.WRITE;
import static air.host.shell.Access.WRITE_TREE;
import static air.host.shell.Arguments.skip;
import static air.host.shell.Deed.Nature.ORDINARY;
import static air.host.shell.Deed.Nature.READ_ONLY;

import air.host.shell.Deed.Gravity;
import air.host.shell.Deed.Nature;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What the common Unix programs do with their arguments. */
record Programs(Conduct command, Arguments arguments) {
    static final List<Argument> HERE = List.of(Argument.of("."));

    /** Scripts that only print, delete or substitute. Others can write files and run programs. */
    private static final Pattern PLAIN_SED = Pattern.compile(
            "(\\s*+(([+~]?+\\d++|\\$|/([^/\\\\]|\\\\.)*+/),?+){0,2}+!?+"
                    + "([pdq=]|s(?<mark>[/|#,:])(((?!\\k<mark>)[^\\\\]|\\\\.)*+\\k<mark>){2}[gipI\\d]*+)\\s*+(;|\\z))++");

    /** By convention these options name where a program's output goes. */
    private static final String OUTPUT_OPTIONS =
            "-[oOBC]|--(output(-file|-junit|-log|-document)?|build|directory|prefix|test-dir)";

    /** What a manifest says of one of these holds for its own scripts, and for nobody else's. */
    private static final String INTERPRETERS =
            "(python|pypy|perl|ruby|php|lua|tclsh)[\\d.]*|node(js)?|deno|bun|Rscript|pwsh|fish";

    void describe() {
        switch (arguments.name().replaceFirst("^mkfs\\..*", "mkfs")) {
            case ":",
                    "true",
                    "false",
                    "echo",
                    "pwd",
                    "test",
                    "[",
                    "exit",
                    "return",
                    "break",
                    "continue",
                    "wait",
                    "ulimit",
                    "shift",
                    "type",
                    "which",
                    "sleep",
                    "seq",
                    "expr",
                    "basename",
                    "dirname",
                    "tr",
                    "uname",
                    "nproc",
                    "whoami",
                    "id",
                    "getconf",
                    "free",
                    "uptime",
                    "c++filt",
                    "pkg-config" -> command.is(READ_ONLY);
            case "set" -> command.readOnlyUnless(arguments.rest().isEmpty());
            case "printf" -> command.readOnlyUnless(arguments.has("-v.*"));
            case "date" -> command.readOnlyUnless(arguments.has("-[usf]*[sf].*|--(set|file).*|\\d{8,}.*"));
            case "ls", "stat", "du", "df", "wc", "realpath", "readlink" ->
                command.is(READ_ONLY).mayTouchAny(LIST);
            case "tree" ->
                command.readOnlyUnless(arguments.hasFlag("oR", "output"))
                        .mayTouchAny(LIST)
                        .touches(WRITE, arguments.valuesOf("-o"));
            case "cat",
                    "tac",
                    "nl",
                    "head",
                    "tail",
                    "cut",
                    "paste",
                    "comm",
                    "cmp",
                    "column",
                    "fold",
                    "rev",
                    "od",
                    "hexdump",
                    "strings",
                    "file",
                    "base64",
                    "md5sum",
                    "sha1sum",
                    "sha256sum",
                    "nm",
                    "readelf",
                    "objdump",
                    "size",
                    "addr2line" -> command.is(READ_ONLY).touches(READ, arguments.operands());
            case "diff" ->
                command.is(READ_ONLY).touches(SEARCH, arguments.operands()).mayTouchAny(LIST);
            case "jq" ->
                command.readOnlyUnless(arguments.has(".*\\b(env|ENV)\\b.*")).touches(READ, afterPattern());
            case "sort" ->
                command.readOnlyUnless(arguments.hasFlag("o", "output|compress-program") || arguments.isOpen())
                        .touches(READ, arguments.operands("-o"))
                        .touches(WRITE, arguments.following("-[a-z]*o|--output"));
            case "uniq" ->
                command.is(READ_ONLY)
                        .touches(READ, arguments.operands())
                        .touches(WRITE, skip(1, arguments.operands("-f", "-s", "-w")));
            case "grep", "egrep", "fgrep" ->
                search(
                        arguments.hasFlag("rRd", "recursive|dereference-recursive|directories") ? SEARCH : READ,
                        NameFilter.of(
                                arguments.valuesOf("--include"), arguments.valuesOf("--exclude", "--exclude-dir")));
            case "rg" ->
                search(SEARCH, arguments.hasFlag("u.", "hidden|unrestricted") ? NameFilter.ALL : NameFilter.VISIBLE);
            case "awk", "gawk", "mawk" -> awk();
            case "sed" -> sed();
            case "git" -> new Git(command, arguments).describe();
            // They do no more than a redirection does, so their writes alone decide.
            case "tee", "mkdir" ->
                command.is(READ_ONLY)
                        .touches(arguments.name().equals("tee") ? WRITE : OUTPUT, arguments.operands("-m"));
            case "touch", "truncate", "rmdir", "unlink", "shred", "mkfifo" ->
                command.is(ORDINARY).touches(WRITE, arguments.operands("-m", "-s", "-d", "-t", "-r", "-n"));
            case "rm" -> command.is(ORDINARY).touches(WRITE_TREE, arguments.operands());
            case "chmod", "chown", "chgrp" -> changeAttributes();
            case "cp", "ln" -> copy(SEARCH);
            case "install" -> {
                copy(SEARCH);
                command.touches(WRITE, arguments.has("-d") ? arguments.operands("-[mog]") : List.of());
            }
            case "mv" -> copy(WRITE_TREE);
            case "dd" ->
                command.is(ORDINARY).touches(READ, arguments.valuesOf("if=")).touches(WRITE, arguments.valuesOf("of="));
            case "tar", "zip", "rsync", "scp" ->
                command.is(ORDINARY).mayTouchAny(MENTION).touches(SEARCH, arguments.operands());
            case "su",
                    "mkfs",
                    "fdisk",
                    "parted",
                    "wipefs",
                    "mount",
                    "umount",
                    "shutdown",
                    "reboot",
                    "poweroff",
                    "halt",
                    "systemctl",
                    "crontab",
                    "passwd",
                    "useradd",
                    "userdel",
                    "usermod",
                    "iptables",
                    "modprobe",
                    "apt",
                    "apt-get",
                    "dpkg",
                    "dnf",
                    "yum",
                    "pacman",
                    "apk" -> command.is(ORDINARY).warns(Gravity.SENSITIVE, "administers the system");
            case "air" -> air();
            default -> unknown();
        }
    }

    private void search(Access access, NameFilter names) {
        List<Argument> paths = afterPattern();
        command.readOnlyUnless(arguments.has("--(pre|hostname-bin)(=.*)?"))
                .touches(access, paths.isEmpty() && access != READ ? HERE : paths, names)
                .touches(READ, arguments.valuesOf("-f", "--file"));
    }

    /** The first operand is the pattern or the script, unless an option gives it. */
    private List<Argument> afterPattern() {
        List<Argument> operands = arguments.name().equals("jq")
                ? arguments.operands()
                : arguments.operands(
                        "-e", "-A", "-B", "-C", "-m", "-g", "-t", "--include", "--exclude", "--exclude-dir");
        return arguments.has("-[A-Za-z]*[ef]|-[ef].+|--(regexp|expression|file|from-file)(=.*)?")
                ? operands
                : skip(1, operands);
    }

    private void sed() {
        List<Argument> given = arguments.valuesOf("-e", "--expression");
        List<Argument> operands = arguments.operands("-e", "--expression");
        List<Argument> scripts = given.isEmpty() ? operands.stream().limit(1).toList() : given;
        boolean inPlace = arguments.hasFlag("i", "in-place");
        boolean plain = !arguments.has("-[A-Za-z]*f.*|-[A-Za-z]+e.+|--file.*")
                && scripts.stream()
                        .allMatch(script -> script.known()
                                && PLAIN_SED.matcher(script.text()).matches());
        command.readOnlyUnless(inPlace || !plain)
                .touches(inPlace ? WRITE : READ, skip(given.isEmpty() ? 1 : 0, operands));
    }

    private void awk() {
        List<Argument> operands = arguments.operands("-[Fv]");
        boolean plain = !operands.isEmpty()
                && operands.get(0).known()
                && !arguments.has("-[^Fv].*|.*(system|getline|ENVIRON|@|print[^;}]*[>|]).*");
        command.readOnlyUnless(!plain).touches(READ, skip(1, operands));
    }

    /** The first operand is the mode or the owner, unless the mode looks like an option. */
    private void changeAttributes() {
        List<Argument> paths = skip(arguments.has("-[rwxX]+|--reference=.*") ? 0 : 1, arguments.operands());
        command.is(ORDINARY).touches(arguments.hasFlag("R", "recursive") ? WRITE_TREE : WRITE, paths);
    }

    private void copy(Access toSources) {
        var sources = new ArrayList<>(arguments.operands("-t", "-m", "-o", "-g", "-S"));
        List<Argument> named = arguments.valuesOf("-t", "--target-directory");
        Argument target =
                !named.isEmpty() ? named.get(0) : sources.size() > 1 ? sources.remove(sources.size() - 1) : HERE.get(0);
        boolean intoFolder = target.text().endsWith("/")
                || command.situation()
                        .resolve(target.text())
                        .filter(Files::isDirectory)
                        .isPresent();
        List<Argument> written = intoFolder
                ? sources.stream()
                        .map(source -> new Argument(
                                target.text() + "/" + source.text().replaceAll("/+$|^.*/(?=[^/])", ""),
                                target.known() && source.known()))
                        .toList()
                : List.of(target);
        command.is(ORDINARY).touches(toSources, sources).touches(WRITE, written);
    }

    private void air() {
        command.is(ORDINARY);
        List<Argument> operands = arguments.operands("-C", "--session", "--permissions");
        boolean decides = !operands.isEmpty()
                && Set.of("approve", "trust").contains(operands.get(0).text());
        if (decides
                || arguments.has("--yes(=.*)?")
                || arguments.valuesOf("--permissions").contains(Argument.of("high"))) {
            command.warns(Gravity.FORBIDDEN, "gives permission in your name");
        }
    }

    private void unknown() {
        boolean runsAnything = arguments.name().matches(INTERPRETERS);
        command.is(runsAnything ? ORDINARY : Nature.UNKNOWN)
                .mayTouchAny(MENTION)
                .touches(OUTPUT, arguments.following(OUTPUT_OPTIONS));
    }
}
