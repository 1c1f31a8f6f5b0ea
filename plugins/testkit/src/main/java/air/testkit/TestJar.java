package air.testkit;

import static java.util.stream.Collectors.joining;

import air.host.project.Disk;
import air.spi.AirPlugin;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.Plugin;
import org.slf4j.Logger;

/** A jar that is compiled from text, to stand in for a plugin or a library that the plugin under test works with. */
public final class TestJar {
    private static final Pattern PACKAGE = Pattern.compile("\\bpackage\\s+([\\w.]+);");
    private static final Pattern TYPE = Pattern.compile("\\b(?:class|interface|record|enum)\\s+(\\w+)");

    /** A class from each module that the SPI exposes. */
    private static final List<Class<?>> SHARED = List.of(
            AirPlugin.class,
            JsonNode.class,
            JsonParser.class,
            JsonProperty.class,
            Nullable.class,
            Plugin.class,
            Logger.class);

    private final String name;
    private final Map<String, String> files = new LinkedHashMap<>();
    private final List<Path> libraries = new ArrayList<>();
    private final List<Path> provided = new ArrayList<>();

    private TestJar(String name) {
        this.name = name;
    }

    /** Begins the jar {@code NAME.jar}. */
    public static TestJar named(String name) {
        return new TestJar(name);
    }

    /** Adds {@code capability.yaml}, which makes it a plugin. */
    public TestJar manifest(String yaml) {
        return file("capability.yaml", yaml);
    }

    /** Adds a compilation unit: a class with its package, or a module declaration. It is compiled against the SPI. */
    public TestJar source(String java) {
        Matcher inPackage = PACKAGE.matcher(java);
        Matcher type = TYPE.matcher(java);
        return inPackage.find() && type.find()
                ? file(inPackage.group(1).replace('.', '/') + "/" + type.group(1) + ".java", java)
                : file("module-info.java", java);
    }

    /** Adds any file. */
    public TestJar file(String path, String content) {
        files.put(path, content);
        return this;
    }

    /** Bundles a library under {@code lib/}, and compiles against it. */
    public TestJar bundling(Path jar) {
        libraries.add(jar);
        return compiledAgainst(jar);
    }

    /** Compiles against a jar that is not bundled, such as a plugin that this one depends on. */
    public TestJar compiledAgainst(Path jar) {
        provided.add(jar);
        return this;
    }

    /**
     * Builds the jar in a folder, and returns its file.
     *
     * @throws IllegalArgumentException with the compiler's messages, if a source does not compile
     */
    public Path writeInto(Path folder) {
        Path jar = Disk.makeFolder(folder).resolve(name + ".jar");
        Path content = Disk.makeFolder(Disk.temporaryFor(jar));
        try {
            for (var file : files.entrySet()) {
                Path target = content.resolve(file.getKey());
                Files.createDirectories(target.getParent());
                Files.writeString(target, file.getValue());
            }
            for (Path library : libraries) {
                Files.copy(library, Disk.makeFolder(content.resolve("lib")).resolve(library.getFileName()));
            }
            compile(content);
            Jars.pack(content, jar);
            return jar;
        } catch (IOException e) {
            throw Disk.failure("build " + jar, e);
        } finally {
            Disk.deleteTree(content);
        }
    }

    private void compile(Path content) {
        List<String> sources = files.keySet().stream()
                .filter(path -> path.endsWith(".java"))
                .map(path -> content.resolve(path).toString())
                .toList();
        if (sources.isEmpty()) {
            return;
        }
        String path = Stream.concat(SHARED.stream().map(Jars::codeOf), provided.stream())
                .map(Path::toString)
                .distinct()
                .collect(joining(File.pathSeparator));
        String pathOption = files.containsKey("module-info.java") ? "--module-path" : "--class-path";
        var arguments = new ArrayList<>(
                List.of("-proc:none", "-encoding", "UTF-8", "-d", content.toString(), pathOption, path));
        arguments.addAll(sources);
        Jars.run("javac", arguments);
        sources.stream().map(Path::of).forEach(Disk::deleteTree);
    }
}
