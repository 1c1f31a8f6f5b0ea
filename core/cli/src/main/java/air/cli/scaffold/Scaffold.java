package air.cli.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import air.host.json.Violation;
import air.host.project.Disk;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A new project, made from a folder of templates among this package's resources. In a template and in a file's path,
 * {@code @name@} stands for a value: Maven and manifests have their own use for braces.
 */
public final class Scaffold {
    private static final Pattern PLACEHOLDER = Pattern.compile("@([a-z_]+)@");
    private static final Pattern ID = Pattern.compile("[a-z][a-z0-9-]*");
    private static final int LONGEST_ID = 64;

    private final String templates;
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String> templateByPath = new LinkedHashMap<>();

    private Scaffold(String templates) {
        this.templates = templates;
    }

    /** Begins a project with the value {@code @id@}, unless Air would refuse to load anything of that id. */
    public static Scaffold of(String templates, String id, Set<String> reservedNames) {
        if (!ID.matcher(id).matches()) {
            throw refusal("\"%s\" cannot be an id: begin with a letter, and use only a-z, 0-9 and hyphens"
                    .formatted(Violation.abbreviate(id)));
        }
        if (id.length() > LONGEST_ID) {
            throw refusal("an id may have %d characters, and this one has %d".formatted(LONGEST_ID, id.length()));
        }
        if (reservedNames.contains(id)) {
            throw refusal("the id %s is reserved for Air itself; choose another, such as my-%s".formatted(id, id));
        }
        return new Scaffold(templates).with("id", id);
    }

    /** Sets a value. It is inserted as it is, so escape it for the files that use it. */
    public Scaffold with(String name, String value) {
        values.put(name, value);
        return this;
    }

    /** Adds a file. One that begins with {@code #!} is made executable. */
    public Scaffold file(String template, String path) {
        templateByPath.put(path, template);
        return this;
    }

    /** Writes all of the files or none into a folder that is empty or missing, and returns their paths in it. */
    public List<String> writeInto(Path folder) {
        boolean existed = Files.exists(folder, LinkOption.NOFOLLOW_LINKS);
        if (existed && !Files.isDirectory(folder)) {
            throw refusal(folder + " is not a folder; name a new or empty one with --dir");
        }
        if (!Disk.list(folder).isEmpty()) {
            throw refusal(folder + " is not empty; name a new or empty folder with --dir");
        }
        var contentByPath = new LinkedHashMap<String, String>();
        templateByPath.forEach((path, template) -> contentByPath.put(fill(path), fill(read(template))));
        try {
            contentByPath.forEach((path, content) -> write(folder.resolve(path), content));
        } catch (AirException e) {
            (existed ? Disk.list(folder) : List.of(folder)).forEach(Disk::deleteTree);
            throw e;
        }
        return List.copyOf(contentByPath.keySet());
    }

    private String fill(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(requireNonNull(values.get(found.group(1)), found::group)));
    }

    private String read(String template) {
        String name = templates + "/" + template;
        try (InputStream in = requireNonNull(Scaffold.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw Disk.failure("read the template " + name, e);
        }
    }

    private static void write(Path file, String content) {
        Disk.makeFolder(requireNonNull(file.getParent()));
        try {
            Files.writeString(file, content);
            if (content.startsWith("#!") && !file.toFile().setExecutable(true, false)) {
                throw new IOException("it cannot be made executable");
            }
        } catch (IOException e) {
            throw Disk.failure("write " + file, e);
        }
    }

    private static AirException refusal(String message) {
        return new AirException(ErrorKinds.USAGE, message);
    }
}
