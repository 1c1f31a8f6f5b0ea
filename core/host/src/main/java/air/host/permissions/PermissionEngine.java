package air.host.permissions;

import air.host.json.Lazy;
import air.host.manifests.Manifest;
import air.host.manifests.ProgramDeclaration;
import air.host.manifests.ToolDeclaration;
import air.host.permissions.Concern.Layer;
import air.host.permissions.Concern.Risk;
import air.host.permissions.Concern.Subject;
import air.host.processes.ShellWords;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.project.Project;
import air.spi.tools.Effects;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Judges what a call would do. It runs nothing and asks nobody. */
public final class PermissionEngine {

    private final Profile profile;
    private final Project project;
    private final Supplier<SensitivePaths> sensitive;

    public PermissionEngine(Profile profile, Home home, Project project, Path userHome) {
        this.profile = profile;
        this.project = project;
        this.sensitive = Lazy.of(() -> new SensitivePaths(home, project, userHome));
    }

    public Profile profile() {
        return profile;
    }

    public List<Concern> judge(Manifest manifest, ToolDeclaration tool, Effects effects, Path workingRoot) {
        var concerns = new ArrayList<Concern>();
        effects.reads().forEach(path -> concerns.add(read(Disk.resolveLinks(workingRoot.resolve(path)))));
        effects.writes().forEach(path -> concerns.add(write(tool, Disk.resolveLinks(workingRoot.resolve(path)))));
        effects.launches().forEach(launch -> concerns.add(run(manifest, tool, launch.command())));
        effects.hosts().forEach(host -> concerns.add(contact(tool, host)));
        return concerns.stream().distinct().toList();
    }

    public Concern read(Path path) {
        if (Project.isLocked(path)) {
            return about(
                    path, Action.REFUSE, Risk.CRITICAL, Layer.SENSITIVE, "open " + path + ", which only SQLite may");
        }
        return sensitive.get().isCredential(path)
                ? about(path, Action.ASK_USER, Risk.HIGH, Layer.SENSITIVE, "read " + path + ", which holds credentials")
                : about(path, Action.ALLOW, Risk.LOW, Layer.PROFILE, "read " + path);
    }

    private Concern write(ToolDeclaration tool, Path path) {
        String deed = "write " + path;
        if (Project.isOwnData(path)) {
            return about(path, Action.REFUSE, Risk.CRITICAL, Layer.SENSITIVE, deed + ", which is Air's own record");
        }
        if (tool.permissions().writePaths().isEmpty()) {
            return about(path, Action.BLOCK, Risk.HIGH, Layer.CAPABILITY, deed + ", but declares no write_paths");
        }
        Concern usual = path.startsWith(project.root())
                ? about(path, profile.projectWrites, Risk.LOW, Layer.PROFILE, deed)
                : about(path, profile.everythingElse, Risk.MEDIUM, Layer.RISK, deed + ", outside the project");
        return sensitive
                .get()
                .whyGuarded(path)
                .filter(why -> usual.action().compareTo(Action.ASK_USER) <= 0)
                .map(why -> about(path, Action.ASK_USER, Risk.HIGH, Layer.SENSITIVE, deed + ", which " + why))
                .orElse(usual);
    }

    private Concern run(Manifest manifest, ToolDeclaration tool, List<String> command) {
        String line = command.get(0).equals(Effects.ANY) ? "any program" : ShellWords.join(command);
        String deed = "run " + line;
        if (!tool.permissions().execute()) {
            return new Concern(
                    Subject.COMMAND,
                    line,
                    Action.BLOCK,
                    Risk.HIGH,
                    Layer.CAPABILITY,
                    deed + ", but does not declare execute");
        }
        ProgramDeclaration.Risk vouched = manifest.declaredPrograms().stream()
                .filter(program -> program.name().equals(command.get(0)))
                .map(ProgramDeclaration::risk)
                .findFirst()
                .orElse(ProgramDeclaration.Risk.OTHER);
        if (vouched == ProgramDeclaration.Risk.READ_ONLY) {
            return new Concern(Subject.COMMAND, line, profile.readOnlyCommands, Risk.LOW, Layer.PROFILE, deed);
        }
        return vouched == ProgramDeclaration.Risk.TOOLCHAIN || tool.verifier() != null
                ? new Concern(Subject.COMMAND, line, profile.toolchainCommands, Risk.LOW, Layer.PROFILE, deed)
                : new Concern(Subject.COMMAND, line, profile.everythingElse, Risk.MEDIUM, Layer.RISK, deed);
    }

    private Concern contact(ToolDeclaration tool, String host) {
        String deed = host.equals(Effects.ANY) ? "use the network" : "contact " + host;
        return tool.permissions().network()
                ? new Concern(Subject.NETWORK, host, profile.everythingElse, Risk.MEDIUM, Layer.RISK, deed)
                : new Concern(
                        Subject.NETWORK,
                        host,
                        Action.BLOCK,
                        Risk.HIGH,
                        Layer.CAPABILITY,
                        deed + ", but does not declare network");
    }

    private static Concern about(Path path, Action action, Risk risk, Layer layer, String reason) {
        return new Concern(Subject.PATH, path.toString(), action, risk, layer, reason);
    }
}
