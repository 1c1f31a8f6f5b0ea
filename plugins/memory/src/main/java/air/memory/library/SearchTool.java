package air.memory.library;

import static java.util.stream.Collectors.joining;

import air.memory.store.DebugRecords;
import air.memory.store.Memories;
import air.memory.store.Memory;
import air.memory.store.Query;
import air.memory.text.Texts;
import air.spi.Tool;
import air.spi.ToolRequest;
import java.util.List;
import java.util.stream.Stream;

/** {@code memory.search}: finds what is in force. A candidate is not, since nobody has accepted it. */
public final class SearchTool implements Tool<SearchTool.Input> {
    private static final int LONGEST_TEXT = 2000;

    public record Input(String query, int limit) {}

    record Output(List<Entry> results, String text) {}

    @Override
    public Object run(ToolRequest<Input> request) {
        Query query = Query.of(request.input().query());
        int limit = request.input().limit();
        List<Memory> memories = new Memories(request).all();
        // People edit these files, so each search reads them anyway, and an index would add nothing.
        Stream<Entry> files = Stream.concat(
                Rule.all(request).stream()
                        .filter(rule -> query.matches(rule.text()))
                        .map(rule -> Entry.of(rule, memories)),
                new Skills(request)
                        .all().stream()
                                .filter(skill ->
                                        skill.usable() && query.matches(skill.name() + " " + skill.description()))
                                .map(Entry::of));
        Stream<Entry> stored = Stream.concat(
                new Memories(request)
                        .lessons(query, limit + 1).stream().map(lesson -> Entry.of(lesson, request.projectRoot())),
                new DebugRecords(request).search(query, limit + 1).stream().map(Entry::of));
        List<Entry> found = Stream.concat(files, stored).toList();
        List<Entry> results = found.stream().limit(limit).toList();
        String text = results.stream()
                .map(entry -> title(entry) + "\n"
                        + Texts.cut(entry.text(), LONGEST_TEXT).indent(2))
                .collect(joining("\n"));
        return new Output(
                results,
                found.isEmpty()
                        ? "Nothing contains all these words."
                        : (text + (found.size() > limit ? "\nThere are more; add a word, or raise the limit." : ""))
                                .strip());
    }

    private static String title(Entry entry) {
        String file = entry.targetRef();
        return entry.type() + " " + entry.id() + (file == null || file.equals(entry.id()) ? "" : " in " + file);
    }
}
