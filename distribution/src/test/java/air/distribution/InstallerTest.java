package air.distribution;

import static air.distribution.Authored.capability;
import static air.distribution.Authored.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.Host;
import air.host.plugins.Installer;
import air.host.plugins.Review;
import air.host.project.Disk;
import air.spi.Mistake;
import air.spi.capabilities.InstalledCapability.Source;
import air.spi.capabilities.InstalledCapability.State;
import air.testkit.TestJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What validating and installing find in an author's files, in this JVM. */
class InstallerTest {

    @TempDir
    private Path folder;

    @AutoClose
    private Host host;

    private Air air;
    private Installer installer;

    @BeforeEach
    void openHost() {
        air = new Air(folder).rooted();
        host = air.openHost();
        installer = host.installer();
    }

    @Test
    void aProjectsJarWaitsForTrustHoweverItIsNamed() throws IOException {
        Path plugins = air.project().resolve(".air/shared/plugins");
        Path jar = jar("guest").writeInto(plugins);
        Path linked = jar("linked").writeInto(folder);
        Files.createSymbolicLink(plugins.resolve("linked.jar"), linked);
        Path link = Files.createSymbolicLink(folder.resolve("link.jar"), jar);
        Path cloned = jar("other").writeInto(folder.resolve("clone/.air/shared/plugins"));

        assertThat(List.of(jar, link, linked, cloned)).extracting(this::stateOf).containsOnly(State.UNTRUSTED);

        host.trust().accept(host.trust().survey());
        assertThat(List.of(jar, link, linked)).extracting(this::stateOf).containsOnly(State.AVAILABLE);
    }

    @Test
    void onlyOneWithTheSameIdIsReplaced() {
        Path taken = Disk.makeFolder(air.home().resolve("capabilities/own"));
        Disk.replace(taken.resolve("capability.yaml"), header("other"));
        Path source = capability(folder, "own", "");

        assertThatThrownBy(() -> installer.install(source, Source.HOME)).hasMessageContaining("holds the plugin other");

        Disk.replace(taken.resolve("capability.yaml"), header("own") + "# Earlier.");
        assertThat(installer.install(source, Source.HOME).replaced())
                .singleElement()
                .satisfies(kept ->
                        assertThat(kept.resolve("capability.yaml")).content().contains("Earlier"));
    }

    @Test
    void namesAndScriptsAreReportedWithTheOtherMistakesEachAtItsPlace() {
        Path source = capability(folder, "own", """
                hoks: []
                namespaces: [own, cpp]
                tools:
                  - {name: fs.peek, description: Runs., command: ['{{capability_dir}}/absent']}
                  - {name: own.dos, description: Runs., command: [sh, -e, '{{capability_dir}}/dos.sh']}
                  - {name: own.make, description: Runs., command: [make, -C, '{{capability_dir}}/sub']}
                commands: [{name: other go, tool: own.dos}]
                programs: [{name: x, check: [sh, -c, '{{capability_dir}}/dos.sh --version']}]
                """);
        Disk.replace(source.resolve("dos.sh"), "#!/bin/sh\r\ntrue\r\n");
        Disk.makeFolder(source.resolve("sub"));

        assertThat(mistakesOf(source))
                .extracting(mistake -> mistake.line() + " " + mistake.message().replaceFirst("[,;].*", ""))
                .containsExactly(
                        "5 unknown key hoks",
                        "6 the name cpp is reserved for Air itself",
                        "8 the name fs is reserved for Air itself",
                        "8 the file absent is missing beside the manifest",
                        "9 the script dos.sh has Windows line ends (CRLF)",
                        "11 the command other go must begin with own",
                        "12 the script dos.sh has Windows line ends (CRLF)");
        assertThatThrownBy(() -> installer.install(source, Source.HOME))
                .hasMessageContainingAll("hoks", "cpp is reserved", "absent is missing", "CRLF");
    }

    @Test
    void aLinkOutOfTheFolderIsInstalledAsItsTarget() throws IOException {
        Path source = capability(folder.resolve("work"), "own", "");
        Disk.replace(folder.resolve("work/run.sh"), "true");
        Files.createSymbolicLink(source.resolve("run.sh"), Path.of("../run.sh"));
        Files.createSymbolicLink(source.resolve("alias.sh"), Path.of("run.sh"));

        Path installed = installer.install(source, Source.HOME).file();

        assertThat(installed.resolve("alias.sh")).isSymbolicLink().hasContent("true");
        Files.createSymbolicLink(source.resolve("up"), Path.of(".."));
        assertThatThrownBy(() -> installer.install(source, Source.HOME)).hasMessageContaining("a folder that holds it");
    }

    @Test
    void aManifestUnderTheWrongNameGetsItsRemedy() throws IOException {
        Path source = capability(folder, "own", "");
        Path manifest = source.resolve("capability.yaml");
        assertThatThrownBy(() -> installer.install(manifest, Source.HOME))
                .hasMessageEndingWith("name its folder, " + source);

        Path misnamed = Files.move(manifest, source.resolve("capability.yml"));
        String remedy = "rename capability.yml to capability.yaml";
        assertThatThrownBy(() -> installer.install(source, Source.HOME)).hasMessageEndingWith(remedy);
        assertThat(List.of(source, misnamed))
                .allSatisfy(path ->
                        assertThat(mistakesOf(path)).singleElement().asString().endsWith(remedy));
    }

    private State stateOf(Path file) {
        return installer.trialOf(file).plugin().state();
    }

    private List<Mistake> mistakesOf(Path path) {
        return new Review(installer, path, path, notice -> {}).mistakes();
    }

    private static TestJar jar(String id) {
        return TestJar.named(id).manifest(header(id));
    }
}
