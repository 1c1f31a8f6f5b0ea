package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.terminal.Listing;
import air.host.artifacts.ArtifactStore;
import air.host.events.Envelopes;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.sessions.Session;
import air.host.sessions.Sessions;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code air artifact}. */
@Command(description = "List and print the logs and reports that a session keeps.", synopsisSubcommandLabel = "COMMAND")
public record ArtifactCommands(Context context) {
    private static final String SELECT =
            "SELECT id, type, original_name, size_bytes, sha256, uri, path, tool_run_id, command_run_id, created_at FROM artifacts";

    @Command(
            name = "list",
            description = "List the session's artifacts.",
            footer = {"", "Example: air artifact list"})
    Exit list() {
        ArrayNode artifacts = Json.array().addAll(context.session().log().select(SELECT + " ORDER BY rowid"));
        context.console()
                .result(
                        artifacts,
                        Listing.of(
                                artifacts,
                                "There are no artifacts.",
                                "id",
                                "type",
                                "size_bytes",
                                "created_at",
                                "original_name"));
        return Exit.DONE;
    }

    @Command(
            name = "cat",
            description = "Print an artifact of any session.",
            footer = {"", "Example: air artifact cat ID > build.log"})
    Exit cat(@Parameters(paramLabel = "ID", description = "The artifact.") String id) {
        Session session = context.chosenSession() == null ? holderOf(id) : context.session();
        ObjectNode artifact = find(session, id)
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE,
                        "the session %s has no artifact %s; see `air artifact list`, or leave out --session"
                                .formatted(session.id(), id)));
        Path file = ArtifactStore.fileOf(session, artifact.path("path").asText())
                .filter(Files::isRegularFile)
                .orElseThrow(() -> new AirException(
                        ErrorKinds.STORAGE,
                        "the artifact " + id + " has no file in " + ArtifactStore.folderOf(session)));
        if (!context.console().usesJson()) {
            context.console().copy(file);
        } else if (file.toFile().length() > Envelopes.MAX_BYTES) {
            throw new AirException(
                    ErrorKinds.USAGE, id + " is larger than the limit of 16 MiB for JSON; leave out --json");
        } else {
            context.console().result(artifact.put("content", Disk.read(file).orElse("")), List.of());
        }
        return Exit.DONE;
    }

    /** An import can repeat an id, so the current session comes first. */
    private Session holderOf(String id) {
        Sessions sessions = context.sessions();
        return sessions.currentId()
                .filter(current -> find(sessions.open(current), id).isPresent())
                .or(() -> sessions.search(session -> find(session, id).map(artifact -> session.id())))
                .map(sessions::open)
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE, "this project has no artifact " + id + "; see `air artifact list`"));
    }

    private static Optional<ObjectNode> find(Session session, String id) {
        return session.log().select(SELECT + " WHERE id = ?", id).stream().findFirst();
    }
}
