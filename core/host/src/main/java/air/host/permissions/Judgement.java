package air.host.permissions;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The answers to all that one call would do. */
public record Judgement(String tool, List<Concern> concerns) {
    private static final int MOST_NAMED = 12;

    public Action action() {
        return Collections.max(concerns.stream().map(Concern::action).toList());
    }

    /** The concerns that settle the call. */
    public Judgement deciding() {
        Action strictest = action();
        return only(concern -> concern.action() == strictest).effects();
    }

    /** Calling the tool is only named if nothing else is. */
    public Judgement effects() {
        return hasEffects() ? only(concern -> concern.need().kind() != Need.Kind.USE) : this;
    }

    public Judgement asking() {
        return only(concern -> concern.action() == Action.ASK_USER).effects();
    }

    /** What is left after the user's earlier answers, which may be nothing. */
    public Judgement without(Authority authority) {
        return only(concern -> !authority.hasAgreedTo(concern));
    }

    public boolean hasEffects() {
        return concerns.stream().anyMatch(concern -> concern.need().kind() != Need.Kind.USE);
    }

    public String reason() {
        List<String> reasons = Reasons.of(concerns);
        String more = reasons.size() > MOST_NAMED ? "; and " + (reasons.size() - MOST_NAMED) + " more" : "";
        return tool + " would " + reasons.stream().limit(MOST_NAMED).collect(joining("; ")) + more;
    }

    public Concern.Risk risk() {
        return Collections.max(concerns.stream().map(Concern::risk).toList());
    }

    public Answer.Layer layer() {
        return Collections.max(
                concerns.stream().map(concern -> concern.answer().layer()).toList());
    }

    public String subject() {
        Set<String> subjects = concerns.stream()
                .map(concern -> concern.need().kind().subject())
                .collect(toSet());
        return subjects.size() == 1 ? subjects.iterator().next() : "tool";
    }

    public List<Need.Key> keys() {
        return concerns.stream().map(concern -> concern.need().key()).distinct().toList();
    }

    private Judgement only(Predicate<Concern> wanted) {
        return new Judgement(tool, concerns.stream().filter(wanted).toList());
    }
}
