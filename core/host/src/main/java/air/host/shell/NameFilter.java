package air.host.shell;

import air.host.project.Wildcard;
import java.util.List;
import java.util.function.Predicate;

/**
 * Which names a program takes when it walks a folder.
 *
 * @param only wildcards of which a name must match one, unless there are none
 * @param except wildcards for the names that it passes over, with all under them
 */
public record NameFilter(List<String> only, List<String> except) {
    static final NameFilter ALL = new NameFilter(List.of(), List.of());
    static final NameFilter VISIBLE = new NameFilter(List.of(), List.of(".*"));

    /** A pattern that is more than a wildcard for a name is left out, so that more is looked at and never less. */
    static NameFilter of(List<Argument> only, List<Argument> except) {
        Predicate<Argument> simple = word -> word.known() && word.text().matches("[^\\[{\\\\/!]+");
        return new NameFilter(
                only.stream().allMatch(simple)
                        ? only.stream().map(Argument::text).toList()
                        : List.of(),
                except.stream().filter(simple).map(Argument::text).toList());
    }

    public Predicate<String> takes() {
        return only.isEmpty() ? name -> true : anyOf(only);
    }

    public Predicate<String> passesOver() {
        return anyOf(except);
    }

    private static Predicate<String> anyOf(List<String> patterns) {
        List<Wildcard> wildcards = patterns.stream().map(Wildcard::new).toList();
        return name -> wildcards.stream().anyMatch(wildcard -> wildcard.matches(name));
    }
}
