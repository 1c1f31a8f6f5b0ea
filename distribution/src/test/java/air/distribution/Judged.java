package air.distribution;

import air.host.Host;
import air.host.json.Json;
import air.host.permissions.Judgement;
import air.host.project.Disk;
import air.host.sessions.Producer;
import air.host.tools.Call;
import air.spi.events.Event;
import air.spi.tools.Mandate;
import air.spi.tools.Role;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A project in which calls are judged with the built-in plugins, and never run. */
final class Judged {
    private final Air air;

    Judged(Path folder) {
        air = new Air(folder);
        Stream.of(
                        "src/a.cpp",
                        "src/b.h",
                        "out/app",
                        "config/.env",
                        ".git/HEAD",
                        "../user/.ssh/id_rsa",
                        "../user/notes.txt")
                .forEach(path -> write(path, "x\n"));
        try {
            Files.createSymbolicLink(air.project().resolve("keys"), folder.resolve("user/.ssh"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Air air() {
        return air;
    }

    void write(String path, String content) {
        Path file = air.project().resolve(path).normalize();
        Disk.makeFolder(file.getParent());
        Disk.replace(file, content);
    }

    Judged withOwnPermissions(String yaml) {
        write("../home/permissions.yaml", yaml);
        return this;
    }

    static Judgement explain(Host host, Mandate mandate, String tool, JsonNode input) {
        Call call = Call.of(Producer.user(host.sessionForWork(null), "test", Event.Origin.HOST), () -> false);
        return host.tools()
                .explain(call.under(mandate), tool, input)
                .judgement()
                .deciding();
    }

    static Judgement explain(Host host, String line) {
        return explain(
                host, Mandate.of(Role.MAIN_DIRECT), "shell.run", Json.object().put("command", line));
    }
}
