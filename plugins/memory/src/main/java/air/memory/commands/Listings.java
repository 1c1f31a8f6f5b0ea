package air.memory.commands;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import air.memory.library.Entry;
import air.memory.library.Rule;
import air.memory.library.Skill;
import air.memory.library.Skills;
import air.memory.store.DebugRecords;
import air.memory.store.Memories;
import air.memory.store.Memory;
import air.memory.text.Texts;
import air.spi.CommandRequest;
import air.spi.Request;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code air memory list} and {@code air skill list}. */
public final class Listings {
    private static final int LONGEST_SUMMARY = 100;

    public record Scope(boolean all) {}

    record Row(String id, String type, Entry.Status status, String summary) {}

    private Listings() {}

    public static boolean memories(CommandRequest<Scope> request) {
        List<Row> rows = entries(request)
                .filter(entry -> request.input().all() || entry.status() != Entry.Status.ARCHIVED)
                .map(entry -> new Row(entry.id(), entry.type(), entry.status(), entry.summary()))
                .toList();
        request.terminal()
                .result(
                        rows,
                        rows.isEmpty()
                                ? List.of("Nothing is remembered yet. `air memory add` adds a rule.")
                                : table(rows.stream()
                                        .map(row -> List.of(
                                                row.id(),
                                                row.type(),
                                                Texts.word(row.status()),
                                                brief(row.summary())))));
        return true;
    }

    public static boolean skills(CommandRequest<JsonNode> request) {
        List<Skill> skills = new Skills(request).all();
        request.terminal()
                .result(
                        skills,
                        skills.isEmpty()
                                ? List.of("There is no skill. One is a folder with a SKILL.md, under " + Skills.FOLDER
                                        + " or $AIR_HOME/skills.")
                                : table(skills.stream()
                                        .map(skill -> List.of(
                                                skill.name(),
                                                Texts.word(skill.source()),
                                                Texts.word(skill.state()),
                                                requireNonNullElse(skill.problem(), brief(skill.description()))))));
        return true;
    }

    /** A rule that a promotion wrote is listed once, as that memory. */
    private static Stream<Entry> entries(Request request) {
        List<Memory> memories = new Memories(request).all();
        return Stream.of(
                        Rule.all(request).stream()
                                .map(rule -> Entry.of(rule, memories))
                                .filter(entry -> entry.status() == Entry.Status.ACTIVE),
                        memories.stream().map(memory -> Entry.of(memory, request.projectRoot())),
                        new DebugRecords(request).all().stream().map(Entry::of))
                .flatMap(part -> part);
    }

    private static String brief(String text) {
        return Texts.cut(Texts.firstLine(text), LONGEST_SUMMARY);
    }

    private static List<String> table(Stream<List<String>> cells) {
        List<List<String>> rows = cells.toList();
        String format = IntStream.range(0, rows.get(0).size() - 1)
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s  ")
                .collect(joining("", "", "%s"));
        return rows.stream().map(row -> format.formatted(row.toArray())).toList();
    }
}
