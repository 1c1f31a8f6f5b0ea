package air.engine.terminal;

import static java.util.Objects.requireNonNullElse;

import air.engine.chains.Library;
import air.spi.CommandRequest;
import air.spi.MalformedDocumentException;
import air.spi.Mistake;
import air.spi.Request;
import air.spi.errors.AirException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands about chains, which run none. */
public final class ChainCommands {

    private ChainCommands() {}

    public record Named(String chain) {}

    private record Listed(String id, @Nullable String plugin, String state, String description, Path file) {}

    private record Validation(String status, List<Mistake> mistakes) {}

    public static boolean list(CommandRequest<JsonNode> command) {
        var winners = new HashSet<String>();
        List<Listed> chains = new ArrayList<>();
        for (Library.Entry entry : new Library(command).entries()) {
            String state = !entry.trusted() ? "untrusted" : winners.add(entry.name()) ? "available" : "replaced";
            chains.add(new Listed(entry.name(), entry.plugin(), state, descriptionOf(command, entry), entry.file()));
        }
        command.terminal()
                .result(
                        chains,
                        chains.stream()
                                .map(chain -> "%-12s %-10s %-10s %s"
                                        .formatted(
                                                chain.id(),
                                                requireNonNullElse(chain.plugin(), "project"),
                                                chain.state(),
                                                chain.description()))
                                .toList());
        return true;
    }

    /** The file is shown as it was written, so that a copy of it is the start of one's own. */
    public static boolean show(CommandRequest<Named> command) throws IOException {
        Path file = new Library(command).find(command.input().chain()).file();
        command.terminal().result(command.readDocument(file).json(), Files.readAllLines(file));
        return true;
    }

    public static boolean validate(CommandRequest<Named> command) {
        var library = new Library(command);
        Library.Entry entry = library.find(command.input().chain());
        List<Mistake> mistakes;
        try {
            mistakes = library.mistakesOf(command.readDocument(entry.file()));
        } catch (MalformedDocumentException e) {
            mistakes = List.of(e.mistake());
        }
        command.terminal()
                .result(
                        new Validation(mistakes.isEmpty() ? "passed" : "failed", mistakes),
                        mistakes.isEmpty()
                                ? List.of(entry.name() + " is valid.")
                                : mistakes.stream().map(Mistake::toString).toList());
        return mistakes.isEmpty();
    }

    private static String descriptionOf(Request request, Library.Entry entry) {
        try {
            return request.readDocument(entry.file())
                    .json()
                    .path("description")
                    .asText()
                    .strip();
        } catch (AirException e) {
            return e.getMessage();
        }
    }
}
