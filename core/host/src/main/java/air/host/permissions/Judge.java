package air.host.permissions;

import air.host.json.Violation;
import air.host.manifests.ToolDeclaration;
import air.host.permissions.Need.Category;
import air.host.permissions.Need.Kind;
import air.host.processes.ShellWords;
import air.host.project.Disk;
import air.host.shell.Access;
import air.host.shell.CommandAnalysis;
import air.host.shell.Deed;
import air.spi.tools.Effects;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Breaks the effects of one call into needs, and has the layers answer each. It runs nothing and asks nobody. */
public final class Judge {
    private static final int MOST_ENTRIES_SEEN = 50_000;

    /** What each further folder of a line gets once the others have used that up. */
    private static final int LEAST_ENTRIES_SEEN = 1000;

    private final ToolDeclaration tool;
    private final Layers layers;
    private final Vouching vouching;
    private final Places places;
    private final Map<String, String> environment;
    private final Authority authority;
    private int seen;

    Judge(
            ToolDeclaration tool,
            Layers layers,
            Vouching vouching,
            Places places,
            Map<String, String> environment,
            Authority authority) {
        this.tool = tool;
        this.layers = layers;
        this.vouching = vouching;
        this.places = places;
        this.environment = environment;
        this.authority = authority;
    }

    public Judgement judge(Effects effects) {
        var concerns = new LinkedHashSet<Concern>();
        concerns.add(layers.judge(new Need(Kind.USE, tool.name(), List.of(), Category.READING, "run")));
        effects.reads().forEach(path -> concerns.add(about(Kind.OPEN, resolve(path), List.of())));
        effects.writes().forEach(path -> concerns.add(about(Kind.WRITE, resolve(path), List.of())));
        for (Effects.Launch launch : effects.launches()) {
            for (Deed deed : CommandAnalysis.of(launch.command(), resolve(launch.directory()), environment)) {
                concerns.addAll(about(deed, launch));
            }
            if (!tool.permissions().execute()) {
                concerns.add(run(launch.command(), Category.OTHER));
            }
        }
        for (String host : effects.hosts()) {
            String deed = host.equals(Effects.ANY) ? "use the network" : "contact " + host;
            concerns.add(layers.judge(new Need(Kind.CONTACT, host, List.of(), Category.OTHER, deed)));
        }
        return new Judgement(tool.name(), List.copyOf(concerns));
    }

    public boolean mayRead(Path file) {
        Concern concern = about(Kind.OPEN, resolve(file), List.of());
        return concern.action() == Action.ALLOW
                || (concern.action() == Action.ASK_USER && authority.hasAgreedTo(concern));
    }

    private List<Concern> about(Deed deed, Effects.Launch launch) {
        if (deed instanceof Deed.Run run) {
            boolean inProject = run.directory() != null && places.isInProject(Disk.resolveLinks(run.directory()));
            return List.of(run(run.command(), vouching.categoryOf(run, inProject)));
        }
        if (deed instanceof Deed.Touch touch) {
            return about(touch, launch);
        }
        var warning = (Deed.Warning) deed;
        return List.of(layers.judge(warned(warning.gravity(), warning.text(), warning.why(), launch)));
    }

    private List<Concern> about(Deed.Touch touch, Effects.Launch launch) {
        Path path = Disk.resolveLinks(touch.path());
        List<String> command = touch.command();
        return switch (touch.access()) {
            case LIST, READ -> List.of(about(Kind.READ, path, command));
            case MENTION -> List.of(about(Kind.MENTION, path, command));
            case WRITE -> List.of(about(Kind.WRITE, path, command));
            case EMPTY -> places.isVital(path) ? List.of(about(Kind.WIPE, path, command)) : List.of();
            case SEARCH, SEARCH_VISIBLE -> aboutTree(about(Kind.READ, path, command), touch.access(), launch);
            case WRITE_TREE ->
                aboutTree(
                        about(Files.isRegularFile(path) ? Kind.WRITE : Kind.WIPE, path, command),
                        touch.access(),
                        launch);
        };
    }

    /** A program walks a folder without asking again, so what it would meet there is judged now, the nearest first. */
    private List<Concern> aboutTree(Concern top, Access access, Effects.Launch launch) {
        Need need = top.need();
        var concerns = new ArrayList<>(List.of(top));
        var folders = new ArrayDeque<>(top.action().isLaxerThan(Action.DENY) ? List.of(need.path()) : List.<Path>of());
        int limit = Math.max(MOST_ENTRIES_SEEN, seen + LEAST_ENTRIES_SEEN);
        while (!folders.isEmpty() && seen < limit) {
            Path folder = folders.remove();
            for (Path entry : Disk.listIfReadable(folder)) {
                seen++;
                boolean link = Files.isSymbolicLink(entry);
                boolean hidden = String.valueOf(entry.getFileName()).startsWith(".");
                if ((hidden && access == Access.SEARCH_VISIBLE) || (link && access != Access.SEARCH)) {
                    continue;
                }
                Concern concern = about(need.kind(), link ? Disk.resolveLinks(entry) : entry, need.command());
                if (!concern.answer().equals(top.answer()) && concern.action() != Action.ALLOW) {
                    concerns.add(concern);
                } else if (!link && Files.isDirectory(entry)) {
                    folders.add(entry);
                }
            }
        }
        if (!folders.isEmpty() && !places.isInProject(need.path())) {
            String why = "reaches more under " + need.target() + " than can be looked at";
            concerns.add(layers.judge(warned(Deed.Gravity.UNCLEAR, ShellWords.join(need.command()), why, launch)));
        }
        return concerns;
    }

    private Concern about(Kind kind, Path path, List<String> command) {
        boolean inProject = places.isInProject(path);
        Category category = !kind.writes() ? Category.READING : inProject ? Category.PROJECT_WRITE : Category.OTHER;
        String verb = switch (kind) {
            case WRITE -> "write ";
            case WIPE -> "remove or change all of ";
            case MENTION -> "give a program ";
            default -> "read ";
        };
        boolean under = path.startsWith(places.workingRoot()) && !path.equals(places.workingRoot());
        String deed = verb + (under ? places.workingRoot().relativize(path) : path);
        return layers.judge(new Need(
                kind,
                path.toString(),
                command,
                category,
                deed + (category == Category.OTHER ? " outside the project" : "")));
    }

    private Concern run(List<String> command, Category category) {
        String line = ShellWords.join(command);
        String deed = command.equals(List.of(Effects.ANY)) ? "run any program" : "run " + Violation.abbreviate(line);
        return layers.judge(new Need(Kind.RUN, line, command, category, deed));
    }

    /** A yes to what cannot be understood holds for that whole line, not for others with the same unclear part. */
    private static Need warned(Deed.Gravity gravity, String text, String why, Effects.Launch launch) {
        Kind kind = switch (gravity) {
            case UNCLEAR -> Kind.RUN_UNCLEAR;
            case SENSITIVE -> Kind.RUN_SENSITIVE;
            case FORBIDDEN -> Kind.RUN_FORBIDDEN;
        };
        String target = kind == Kind.RUN_UNCLEAR ? ShellWords.join(launch.command()) : text;
        return new Need(
                kind, target, List.of(text), Category.OTHER, "run " + Violation.abbreviate(text) + ", which " + why);
    }

    private Path resolve(Path path) {
        return Disk.resolveLinks(places.workingRoot().resolve(path));
    }
}
