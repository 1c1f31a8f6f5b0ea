package air.scheduler.tasks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import air.engine.api.Engine;
import air.spi.Document;
import air.spi.Mistake;
import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** A file of tasks that a person wrote. */
public final class TaskFile {

    private static final int MOST_MISTAKES = 50;
    private static final int MOST_MEBIBYTES = 16;

    private final Request request;
    private final Document document;
    private final JsonNode tasks;

    public TaskFile(Request request, Path file) {
        this.request = request;
        this.document = request.readDocument(file, MOST_MEBIBYTES);
        this.tasks = document.json().path("tasks").deepCopy();
        for (JsonNode task : tasks) {
            String chain = task.path("chain").asText();
            if (chain.matches("[^\\x00]+\\.(ya?ml|json)") && Files.isRegularFile(file.resolveSibling(chain))) {
                ((ObjectNode) task)
                        .put(
                                "chain",
                                request.projectRoot()
                                        .relativize(file.resolveSibling(chain).normalize())
                                        .toString());
            }
        }
    }

    /** Adds all of its tasks and gives their ids, or adds none and throws every mistake. */
    public List<String> addTo(Ledger ledger, Author author) throws IOException {
        var batch = new Batch(tasks);
        var mistakes = new ArrayList<>(document.check(schema()));
        List<Batch.Mistake> ofChains = mistakesOfChains();
        ledger.change(() -> {
            Stream.concat(ofChains.stream(), batch.mistakes(ledger).stream())
                    .forEach(mistake ->
                            mistakes.add(document.mistakeAt("/tasks" + mistake.pointer(), mistake.message())));
            if (!mistakes.isEmpty()) {
                throw new AirException(ErrorKinds.CONFIGURATION, describe(mistakes));
            }
            return batch.events(author, request.json());
        });
        return tasks.valueStream().map(task -> task.path("id").asText()).toList();
    }

    private static String describe(List<Mistake> mistakes) {
        int unnamed = mistakes.size() - MOST_MISTAKES;
        return mistakes.stream().limit(MOST_MISTAKES).map(Mistake::toString).collect(joining("\n"))
                + (unnamed > 0 ? "\nand " + unnamed + " more" : "") + "\nNo task was added.";
    }

    private List<Batch.Mistake> mistakesOfChains() {
        var mistakes = new ArrayList<Batch.Mistake>();
        var seen = new HashSet<String>();
        for (int i = 0; i < tasks.size(); i++) {
            String chain = tasks.path(i).path("chain").asText();
            try {
                if (!chain.isBlank() && seen.add(chain)) {
                    Engine.of(request).checkChain(chain);
                }
            } catch (AirException e) {
                if (e.error().kind().equals(ErrorKinds.PERMISSION)) {
                    request.warn(e.getMessage());
                } else {
                    mistakes.add(new Batch.Mistake("/" + i + "/chain", e.getMessage()));
                }
            }
        }
        return mistakes;
    }

    private JsonNode schema() throws IOException {
        try (InputStream in = requireNonNull(TaskFile.class.getResourceAsStream("file.schema.json"))) {
            return request.json().parse(in.readAllBytes());
        }
    }
}
