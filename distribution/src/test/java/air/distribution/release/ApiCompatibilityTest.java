package air.distribution.release;

import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.TestJar;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the exported API against that of each release, by the rules in {@code docs/spi.md}. */
class ApiCompatibilityTest {
    /** Plugins implement these, and all that extend the first. Only Air implements the other interfaces. */
    private static final Set<String> FOR_PLUGINS = Set.of(
            "org.pf4j.ExtensionPoint",
            "air.engine.api.RunObserver",
            "air.spi.artifacts.Artifacts$Content",
            "air.spi.processes.Child$Listener",
            "air.spi.processes.ProcessSpec$Diagnoser",
            "air.spi.terminal.FrontEnd",
            "air.spi.tools.Cancellation");

    /** They extend {@code ExtensionPoint} only to be found. */
    private static final Set<String> SERVICES =
            Set.of("air.engine.api.Engine", "air.agent.api.Agent", "air.agent.api.TaskRunner");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @MethodSource("air.distribution.release.StoredRelease#all")
    void whatWasWrittenAgainstAReleaseStillCompilesAndRuns(StoredRelease release) throws IOException {
        assertThat(breaks(release.api(), ExportedApi.writeTo(folder.resolve("api.jar"))))
                .isEmpty();
    }

    @Test
    void onlyAnInterfaceThatAirImplementsMayGainAMethodAndNoneMayLoseOne() {
        Path before = api("before", "void kept(); void lost();", "void run();");
        Path after = api("after", "void kept(); void gained();", "void run(); void gained();");

        assertThat(breaks(before, after))
                .containsExactlyInAnyOrder("api.Service: METHOD_REMOVED", "api.Point: METHOD_ADDED_TO_INTERFACE");
    }

    private Path api(String name, String service, String point) {
        return TestJar.named(name)
                .source("package api; public interface Service { " + service + " }")
                .source("package api; public interface Point extends org.pf4j.ExtensionPoint { " + point + " }")
                .writeInto(folder);
    }

    private static List<String> breaks(Path before, Path after) {
        return new JarArchiveComparator(new JarArchiveComparatorOptions())
                        .compare(
                                new JApiCmpArchive(before.toFile(), "before"),
                                new JApiCmpArchive(after.toFile(), "after"))
                        .stream()
                        .flatMap(type -> partsOf(type)
                                .flatMap(part -> part.getCompatibilityChanges().stream())
                                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                                .map(change -> change.getType())
                                .filter(change -> isForPlugins(type) || !addsAnAbstractMethod(change))
                                .map(change -> type.getFullyQualifiedName() + ": " + change))
                        .toList();
    }

    private static Stream<JApiCompatibility> partsOf(JApiClass type) {
        return Stream.of(
                        List.of(type, type.getSuperclass()),
                        type.getInterfaces(),
                        type.getConstructors(),
                        type.getMethods(),
                        type.getFields())
                .flatMap(List::stream);
    }

    private static boolean addsAnAbstractMethod(JApiCompatibilityChangeType change) {
        return change == JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE
                || change == JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE;
    }

    private static boolean isForPlugins(JApiClass type) {
        return !SERVICES.contains(type.getFullyQualifiedName())
                && (FOR_PLUGINS.contains(type.getFullyQualifiedName())
                        || type.getInterfaces().stream()
                                .anyMatch(parent -> FOR_PLUGINS.contains(parent.getFullyQualifiedName())));
    }
}
