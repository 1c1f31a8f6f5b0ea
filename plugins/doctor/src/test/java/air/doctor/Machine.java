package air.doctor;

import air.shell.ShellPlugin;
import air.testkit.CommandOutput;
import air.testkit.TestHost;
import air.testkit.TestJar;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** A machine whose {@code PATH} holds only a shell and stand-ins, so that no fix can reach a real package manager. */
final class Machine {
    private final Path folder;
    private final Path bin;

    Machine(Path folder) throws IOException {
        this.folder = folder;
        this.bin = Files.createDirectory(folder.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("sh"), Path.of("/bin/sh"));
        write("sudo", "[ \"$1\" = -n ] && shift && exec \"$@\"");
    }

    static TestJar capability(String id, String declarations) {
        return TestJar.named(id)
                .manifest(
                        "id: %s\nversion: 1.0.0\nspi: '1.0'\ndescription: For a test.\n%s".formatted(id, declarations));
    }

    /** A plugin whose health check is a lambda body over the request {@code r}. */
    static TestJar checking(String id, String check) {
        return capability(id, "entry: p.Entry\nhealth_checks: [it]").source("""
                package p;
                import air.spi.*;
                import air.spi.health.*;
                import java.nio.file.*;
                import java.util.*;
                public class Entry extends AirPlugin {
                    public void bind(Bindings b) { b.healthCheck("it", r -> %s); }
                }""".formatted(check));
    }

    /** Each issue as its severity, capability and dependency. */
    static List<String> issues(CommandOutput output) {
        return output.json()
                .path("issues")
                .valueStream()
                .map(issue -> String.join(
                                " ", text(issue, "severity"), text(issue, "capability"), text(issue, "dependency"))
                        .strip())
                .toList();
    }

    static String text(JsonNode json, String field) {
        return json.path(field).asText();
    }

    TestHost.Builder withoutShellTool() {
        return TestHost.in(folder).builtIn(Path.of("target/classes")).variable("PATH", bin.toString());
    }

    TestHost.Builder host() {
        return withoutShellTool().plugin(ShellPlugin.class);
    }

    Path bin() {
        return bin;
    }

    /** Adds a script that notes each of its runs. */
    void program(String name, String script) throws IOException {
        write(name, "echo \"%s $*\" >> '%s'\n%s".formatted(name, folder.resolve("runs"), script));
    }

    /** Adds an {@code apt-get} that installs programs which print a version. */
    void aptInstalls(String version, String... programs) throws IOException {
        write(".package", "echo " + version);
        program(
                "apt-get",
                "cd '%s'; for name in %s; do /bin/cp .package $name; done".formatted(bin, String.join(" ", programs)));
    }

    List<String> runs() throws IOException {
        return Files.exists(folder.resolve("runs")) ? Files.readAllLines(folder.resolve("runs")) : List.of();
    }

    private void write(String name, String script) throws IOException {
        Files.writeString(bin.resolve(name), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(bin.resolve(name), PosixFilePermissions.fromString("rwx------"));
    }
}
