package air.testkit;

import air.host.project.Disk;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.spi.ToolProvider;

/** Packs jars with the JDK's own tool. */
final class Jars {
    private Jars() {}

    /** The jar or the folder that a class was loaded from. */
    static Path codeOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("cannot find the code of " + type, e);
        }
    }

    static void packOrCopy(Path code, Path jar) {
        if (Files.isDirectory(code)) {
            pack(code, jar);
            return;
        }
        try {
            Files.copy(code, jar, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw Disk.failure("copy " + code, e);
        }
    }

    /** The same files give the same bytes, which a manifest with the time of day would prevent. */
    static void pack(Path folder, Path jar) {
        run(
                "jar",
                List.of(
                        "--create",
                        "--no-manifest",
                        "--no-compress",
                        "--file",
                        jar.toString(),
                        "-C",
                        folder.toString(),
                        "."));
    }

    static void run(String tool, List<String> arguments) {
        var messages = new StringWriter();
        var out = new PrintWriter(messages);
        int exitCode = ToolProvider.findFirst(tool)
                .orElseThrow(() -> new IllegalStateException("the test kit needs a JDK, for " + tool))
                .run(out, out, arguments.toArray(String[]::new));
        if (exitCode != 0) {
            throw new IllegalArgumentException(tool + " failed:\n" + messages);
        }
    }
}
