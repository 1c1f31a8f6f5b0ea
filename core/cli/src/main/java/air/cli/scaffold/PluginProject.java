package air.cli.scaffold;

import static java.util.stream.Collectors.joining;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/** The Maven project that {@code air plugin new} makes. */
public final class PluginProject {
    private static final String GROUP = "com.example";

    private PluginProject() {}

    public static Scaffold of(String id, Set<String> reservedNames, Path repository) {
        return Scaffold.of("plugin", id, reservedNames)
                .with("group", GROUP)
                .with("package", packageName(id))
                .with("package_path", packageName(id).replace('.', '/'))
                .with("class", className(id))
                .with("table", tableName(id))
                .with("repository", forPom(repository))
                .file("pom.xml", "pom.xml")
                .file("maven.config", ".mvn/maven.config")
                .file("gitignore", ".gitignore")
                .file("capability.yaml", "src/main/resources/capability.yaml")
                .file("Plugin.java.template", "src/main/java/@package_path@/@class@.java")
                .file("PluginTest.java.template", "src/test/java/@package_path@/@class@Test.java");
    }

    /** Each id has a package of its own, since a plugin may not share one with a plugin that it depends on. */
    private static String packageName(String id) {
        String word = id.replace('-', '_');
        return GROUP + "." + (isKeyword(word) ? "_" + word : word);
    }

    private static boolean isKeyword(String word) {
        try {
            ModuleDescriptor.newModule(word);
            return false;
        } catch (IllegalArgumentException e) {
            return true;
        }
    }

    /** A spare hyphen leaves a mark, or else {@code air-} would give the name of the superclass. */
    private static String className(String id) {
        return Stream.of(id.split("-", -1))
                .map(word -> word.isEmpty() ? "_" : Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(joining("", "", "Plugin"));
    }

    private static String tableName(String id) {
        String name = id.replace('-', '_') + "_greetings";
        if (name.startsWith("sqlite_")) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "a plugin's tables begin with its id, and SQLite reserves sqlite_; choose another id, such as my-"
                            + id);
        }
        return name;
    }

    /** Maven reads a file URL's letters as they stand, and would take each byte of a percent escape for a letter. */
    private static String forPom(Path repository) {
        String path = repository.toString();
        if (path.contains("%") || path.contains("${")) {
            throw new AirException(
                    ErrorKinds.ENVIRONMENT,
                    "Maven cannot read the repository " + path + "; move Air to a path without % or ${");
        }
        return path.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
