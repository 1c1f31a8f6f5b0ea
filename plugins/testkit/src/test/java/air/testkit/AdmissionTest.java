package air.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.plugins.Bundle;
import air.host.plugins.Catalog;
import air.host.plugins.Discovery;
import air.host.plugins.Installed;
import air.host.plugins.Installer;
import air.host.plugins.Review;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.project.Project;
import air.host.trust.Trust;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which plugins a host takes, judged by their manifests alone. */
class AdmissionTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            namespaces: [tool]                                                | the name tool is reserved
            namespaces: [cpp]                                                 | the name cpp is reserved
            namespaces: [a]                                                   | the namespace a already belongs to a
            events: [{type: a.b, persistence: durable, schema: {}}]           | outside its namespaces
            events: [{type: b.b, persistence: durable, schema: absent.json}]  | absent.json is missing
            events: [{type: b.b, persistence: durable, schema: {prefixItems: []}}] | not a keyword of JSON Schema draft 7
            events: [{type: b.b, persistence: durable, schema: {$ref: other.json}}] | nothing is fetched
            events: [{type: b.b, persistence: durable, schema: {type: thing}}] | there is no type thing
            tools: [{name: b.run, description: Runs.}]                        | need an entry class
            depends_on: {absent: '>=1.0.0'}                                   | absent >=1.0.0, which is not installed
            depends_on: {a: '>=2.0.0'}                                        | version 1.0.0 is installed
            depends_on: {b: '*'}                                              | cycle: b -> b
            entry: P                                                          | in the default package
            entry: b.Absent                                                   | b.Absent is not in the jar
            colour: red                                                       | unknown key colour
            id: twice                                                         | stands twice
            """)
    void aBadManifestCostsOnlyItsPlugin(String declarations, String problem) throws IOException {
        Files.writeString(Disk.makeFolder(folder.resolve("built-in")).resolve("reserved.txt"), "cpp");
        install("a", "");
        install("b", declarations);

        Catalog catalog = catalog();

        assertThat(catalog.available()).extracting(Bundle::id).containsExactly("a");
        assertThat(catalog.installed().get(1).cause()).contains(problem);
    }

    @Test
    void aDependantNamesTheRootCauseAndABrokenJarItsOwn() throws IOException {
        install("a", "depends_on: {b: '*'}");
        install("b", "depends_on: {absent: '*'}");
        Files.writeString(folder.resolve("plugins/cut.jar"), "PK");

        assertThat(catalog().installed())
                .extracting(Installed::cause)
                .satisfiesExactly(
                        a -> assertThat(a).contains("depends on b", "absent"),
                        b -> assertThat(b).contains("absent"),
                        cut -> assertThat(cut).contains("not a whole jar"));
    }

    @Test
    void oneThatFallsForItsDependenciesGivesUpItsNames() {
        install("a", "depends_on: {absent: '*'}");
        TestJar.named("twin").manifest(Plugins.header("a")).writeInto(folder.resolve("plugins"));
        install("b", "depends_on: {absent: '*'}");
        install("c", "namespaces: [b]");
        install("d", "depends_on: {a: '*', c: '*'}");
        install("e", "namespaces: [d]");

        Catalog catalog = catalog();

        assertThat(catalog.available()).extracting(Bundle::id).containsExactly("a", "c", "d");
        assertThat(catalog.plugin("a").original()).hasFileName("twin.jar");
        assertThat(catalog.named("b").get(0).cause()).contains("absent *, which is not installed");
        assertThat(catalog.named("e").get(0).cause()).contains("the namespace d already belongs to d");
    }

    @Test
    void readsAManifestAsPeopleSaveItAndNoticesAReplacedJar() {
        install("a", "");
        assertThat(catalog().plugin("a").manifest().version()).isEqualTo("1.0.0");

        String saved = "\uFEFF\r\n"
                + Plugins.header("a")
                        .replace("1.0.0", "2.0.0")
                        .replace("\n", "\r\n\r\n")
                        .strip();
        TestJar.named("a").manifest(saved).writeInto(folder.resolve("plugins"));

        assertThat(catalog().plugin("a").manifest().version()).isEqualTo("2.0.0");
    }

    @Test
    void refusesAPluginForALaterSpi() {
        TestJar.named("a")
                .manifest(Plugins.header("a").replace("'1.0'", "'1.7'"))
                .writeInto(folder.resolve("plugins"));

        assertThat(catalog().installed().get(0).cause()).endsWith("it needs SPI 1.7, and this Air offers 1.0");
    }

    @Test
    void anExtensionCannotTakeAReservedName() {
        Disk.replace(Disk.makeFolder(folder.resolve("built-in")).resolve("reserved.txt"), "fs openai");
        Plugins.of("a", "extensions: {some.Point: [a.step, gemini, openai, fs.read]}\n", "")
                .writeInto(folder.resolve("plugins"));

        assertThat(catalog().installed().get(0).cause())
                .isEqualTo("the name openai is reserved for Air itself; the name fs is reserved for Air itself");
    }

    @Test
    void validatingFailsAPluginThatDeclaresNothingUnlessAnotherNeedsIt() {
        Path jar = Plugins.of("idle", "", "").writeInto(folder);
        var trust = new Trust(new Home(folder), new Project(Disk.makeFolder(folder.resolve("project"))));
        var installer =
                new Installer(new Discovery(folder.resolve("built-in"), trust), trust, () -> Duration.ofSeconds(10));
        var review = new Review(installer, jar, jar, notice -> {});

        assertThat(installer.trialOf(jar).started(Duration.ofMinutes(1)).cause())
                .contains("declares nothing");
        assertThat(review.mistakes()).singleElement().asString().contains("declares nothing");

        install("needy", "depends_on: {idle: '*'}");
        assertThat(review.mistakes()).isEmpty();
    }

    private void install(String id, String declarations) {
        TestJar.named(id).manifest(Plugins.header(id) + declarations).writeInto(folder.resolve("plugins"));
    }

    private Catalog catalog() {
        return new Discovery(folder.resolve("built-in"), new Trust(new Home(folder), new Project(folder))).catalog();
    }
}
