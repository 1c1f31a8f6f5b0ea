package air.host.permissions;

import air.host.json.Lazy;
import air.host.manifests.Manifest;
import air.host.manifests.ProgramDeclaration;
import air.host.manifests.ToolDeclaration;
import air.host.project.Disk;
import air.host.trust.Trust;
import air.spi.tools.Mandate;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What decides permissions in one host. The rules are read once; grants count from the moment they are given. */
public final class PermissionEngine {
    private final Trust trust;
    private final Grants grants;
    private final @Nullable Profile chosen;
    private final List<ProgramDeclaration> programs;
    private final Map<String, String> environment;
    private final Path userHome;
    private final Supplier<Policy> policy;
    private final Supplier<SensitivePaths> sensitive;

    /**
     * Reads nothing until it is needed.
     *
     * @param chosen the profile that an option names, if one does
     * @param programs those of all available manifests
     */
    public PermissionEngine(
            Trust trust,
            Grants grants,
            @Nullable Profile chosen,
            List<ProgramDeclaration> programs,
            Map<String, String> environment,
            Consumer<String> notices) {
        this.trust = trust;
        this.grants = grants;
        this.chosen = chosen;
        this.programs = programs;
        this.environment = environment;
        this.userHome = Disk.resolveLinks(Path.of(environment.getOrDefault("HOME", System.getProperty("user.home"))));
        this.policy = Lazy.of(() -> Policy.read(trust, notices));
        this.sensitive = Lazy.of(() -> new SensitivePaths(trust.home(), trust.project(), userHome));
    }

    public Policy policy() {
        return policy.get();
    }

    public Grants grants() {
        return grants;
    }

    /** The profile that the user chose for a piece of work, if they did. */
    public Optional<Profile> choiceFor(Authority authority) {
        return Optional.ofNullable(authority.profile() != null ? authority.profile() : chosen);
    }

    /** The judge of one call. Without a session, no grant counts. */
    public Judge judge(
            Manifest manifest,
            ToolDeclaration tool,
            Authority authority,
            Path workingRoot,
            @Nullable String sessionId) {
        var places = new Places(trust.project().root(), Disk.resolveLinks(workingRoot), userHome);
        Optional<Profile> choice = choiceFor(authority);
        var standing = new Standing(
                choice.orElse(policy().profile()),
                choice.isPresent() ? null : policy().ceiling(),
                policy().rules().stream()
                        .flatMap(rule -> rule.bind(tool.name(), places.workingRoot(), userHome).stream())
                        .toList(),
                grants.current().stream()
                        .filter(grant -> sessionId != null
                                && grant.holdsIn(sessionId)
                                && grant.tool().equals(tool.name()))
                        .toList(),
                authority.mandates().stream().map(Mandate::role).toList(),
                places);
        return new Judge(
                tool,
                new Layers(tool, standing, authority.mandates(), sensitive.get(), places),
                new Vouching(manifest.declaredPrograms(), programs, tool.verifier() != null),
                places,
                environment,
                authority);
    }
}
