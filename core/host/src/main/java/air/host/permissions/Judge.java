package air.host.permissions;

import air.host.manifests.ToolDeclaration;
import air.host.permissions.Need.Category;
import air.host.permissions.Need.Kind;
import air.host.permissions.Need.Origin;
import air.host.shell.CommandAnalysis;
import air.spi.tools.Effects;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Breaks the effects of one call into needs, and has the layers answer each. It runs nothing and asks nobody. */
public final class Judge {
    private final ToolDeclaration tool;
    private final Layers layers;
    private final Vouching vouching;
    private final Places places;
    private final Map<String, String> environment;
    private final Authority authority;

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
        concerns.add(layers.judge(new Need(Kind.USE, tool.name(), Origin.TOOL, Category.READING, "run")));
        effects.reads().forEach(path -> concerns.add(about(Kind.OPEN, path)));
        effects.writes().forEach(path -> concerns.add(about(Kind.WRITE, path)));
        for (Effects.Launch launch : effects.launches()) {
            CommandAnalysis.Result analysed =
                    CommandAnalysis.of(launch.command(), places.resolve(launch.directory()), environment);
            concerns.addAll(new LineJudge(layers, vouching, places, analysed.line()).judge(analysed.deeds()));
            if (!tool.permissions().execute()) {
                concerns.add(layers.judge(
                        new Need(Kind.RUN, analysed.line(), Origin.TOOL, Category.OTHER, "run a program")));
            }
        }
        for (String host : effects.hosts()) {
            String deed = host.equals(Effects.ANY) ? "use the network" : "contact " + host;
            concerns.add(layers.judge(new Need(Kind.CONTACT, host, Origin.TOOL, Category.OTHER, deed)));
        }
        return new Judgement(tool.name(), List.copyOf(concerns));
    }

    public boolean mayRead(Path file) {
        Concern concern = about(Kind.OPEN, file);
        return concern.action() == Action.ALLOW
                || (concern.action() == Action.ASK_USER && authority.hasAgreedTo(concern));
    }

    private Concern about(Kind kind, Path path) {
        return layers.judge(places.need(kind, places.resolve(path), Origin.TOOL));
    }
}
