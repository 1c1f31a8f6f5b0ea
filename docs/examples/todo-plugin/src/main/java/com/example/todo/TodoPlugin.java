package com.example.todo;

import air.spi.AirPlugin;
import air.spi.Bindings;
import air.spi.CommandRequest;
import air.spi.ProjectionRequest;
import air.spi.ToolRequest;
import air.spi.events.NewEvent;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A whole plugin: a tool emits events, a projection keeps a table of them, and a command reads the table. */
public final class TodoPlugin extends AirPlugin {

    record Scan(Path path) {}

    record Scanned(int found) {}

    record Found(Path file, int line, String text) {}

    record Item(String id, Path file, int line, String text) {}

    @Override
    public void bind(Bindings bindings) {
        bindings.tool("todo.scan", Scan.class, TodoPlugin::scan);
        bindings.projection("todo.found", Found.class, TodoPlugin::remember);
        bindings.command("todo list", JsonNode.class, TodoPlugin::list);
    }

    private static Scanned scan(ToolRequest<Scan> request) throws IOException {
        Path file = request.input().path();
        List<String> lines = Files.readAllLines(request.workingRoot().resolve(file));
        List<NewEvent> found = IntStream.range(0, lines.size())
                .mapToObj(index -> new Found(file, index + 1, lines.get(index).strip()))
                .filter(line -> line.text().contains("TODO"))
                .map(line -> NewEvent.of("todo.found", line))
                .toList();
        request.events().emit(found);
        return new Scanned(found.size());
    }

    private static void remember(ProjectionRequest<Found> request) {
        Found found = request.payload();
        request.table("todo_items").insert(new Item(request.event().id(), found.file(), found.line(), found.text()));
    }

    private static boolean list(CommandRequest<JsonNode> request) {
        List<Item> items = request.tables().select(Item.class, "SELECT * FROM todo_items ORDER BY file, line");
        List<String> lines = items.stream()
                .map(item -> item.file() + ":" + item.line() + ": " + item.text())
                .toList();
        request.terminal().result(items, lines);
        return true;
    }
}
