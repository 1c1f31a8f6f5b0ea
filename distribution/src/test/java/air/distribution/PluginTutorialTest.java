package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.project.Disk;
import air.packaging.MavenRepository;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One author's project, from the tutorial on. Each test goes on from the last, since Maven is slow to start. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Slow
class PluginTutorialTest {
    @TempDir
    static Path folder;

    private static Tutorial author;

    @BeforeAll
    static void unpack() {
        author = Tutorial.withTarball(folder);
    }

    @AfterAll
    static void leave() {
        author.close();
    }

    @Test
    @Order(1)
    void theTutorialWorksAsWrittenAndWithoutWarnings() {
        author.follow("plugin-tutorial.md");

        assertThat(author.printed()).contains("Downloaded from air").doesNotContain("[WARNING]", "SLF4J");
    }

    @Test
    @Order(2)
    void aRebuiltAirReplacesWhatMavenCachedAndAModularPluginGetsItsChangedLibrary() throws Exception {
        rebuildWithInSpi("rebuilt.txt");

        author.followText("""
                ```java file=src/test/java/com/example/greeter/RebuiltTest.java
                package com.example.greeter;
                class RebuiltTest {
                    @org.junit.jupiter.api.Test
                    void hasTheNewSpi() {
                        java.util.Objects.requireNonNull(air.spi.AirPlugin.class.getResource("/rebuilt.txt"));
                    }
                }
                ```
                ```java file=src/main/java/module-info.java
                module com.example.greeter {
                    requires air.spi;
                    requires org.apache.commons.text;
                }
                ```
                ```diff file=pom.xml
                -      <version>1.14.0</version>
                +      <version>1.12.0</version>
                ```
                ```console
                $ mvn package
                ...
                [INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0
                ...
                $ jar --list --file target/greeter.jar | grep -e '\\.jar$' -e module-info | sort
                lib/commons-lang3-3.14.0.jar
                lib/commons-text-1.12.0.jar
                module-info.class
                $ air plugin install target/greeter.jar
                ...
                $ air tool run greeter.hello --input '{"name": "ADA LOVELACE"}'
                {
                  "greeting": "Hello again, Ada Lovelace!"
                }
                ```
                """);

        assertThat(author.printed()).doesNotContain("[WARNING]", "SLF4J");
    }

    @Test
    @Order(3)
    void aMovedAirStopsTheBuildUntilThePropertyNamesIt() throws IOException {
        Path moved = Files.move(author.install(), folder.resolve("moved"));

        assertThat(author.type("mvn validate").expect(1).out()).contains("Set air.repository to what");
        Path link = Files.createSymbolicLink(folder.resolve("link"), moved.resolve("repository"));
        assertThat(author.type("mvn --offline validate -Dair.repository='" + link + "'")
                        .expect(0)
                        .out())
                .contains("Downloaded from air: file://" + link);
    }

    /** Publishes the same version of Air again, from a checkout whose SPI has one more file. */
    private static void rebuildWithInSpi(String file) throws Exception {
        Path checkout = folder.resolve("checkout");
        for (String module : List.of(".", "spi", "core/host", "plugins/engine", "plugins/agent", "plugins/testkit")) {
            Path target = Files.createDirectories(checkout.resolve(module).resolve("target"));
            Files.copy(Path.of("..", module, "pom.xml"), target.resolveSibling("pom.xml"));
            for (Path built : Disk.list(Path.of("..", module, "target"))) {
                if (built.toString().endsWith(".jar")) {
                    Files.copy(built, target.resolve(built.getFileName()));
                }
            }
        }
        String version = author.air().json("--version").path("version").asText();
        try (FileSystem spi = FileSystems.newFileSystem(checkout.resolve("spi/target/air-spi-" + version + ".jar"))) {
            Files.createFile(spi.getPath(file));
        }
        Path repository = author.install().resolve("repository");
        Disk.deleteTree(repository);
        MavenRepository.main(new String[] {checkout.toString(), version, repository.toString(), "false"});
    }
}
