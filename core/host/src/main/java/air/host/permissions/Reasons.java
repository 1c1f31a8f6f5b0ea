package air.host.permissions;

import air.host.json.Violation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Words concerns so that a command is named once: a warning about {@code sudo make} has named {@code make} too. */
final class Reasons {
    private static final String WHICH = ", which ";

    private Reasons() {}

    static List<String> of(List<Concern> concerns) {
        List<String> warnings = concerns.stream()
                .filter(Reasons::isWarning)
                .map(Concern::reason)
                .toList();
        Map<String, List<String>> clauses = new LinkedHashMap<>();
        for (Concern concern : concerns) {
            String reason = concern.reason();
            String run = isWarning(concern)
                    ? "run " + Violation.abbreviate(concern.need().target())
                    : reason;
            Optional<String> outer = isWarning(concern) || concern.need().kind() == Need.Kind.RUN
                    ? warnings.stream()
                            .filter(warning -> warning.contains(run.substring("run".length()) + WHICH))
                            .findFirst()
                    : Optional.empty();
            List<String> further = clauses.computeIfAbsent(outer.orElse(reason), key -> new ArrayList<>());
            if (isWarning(concern) && !outer.orElse(reason).equals(reason)) {
                further.add(" and " + reason.substring((run + WHICH).length()));
            }
        }
        return clauses.entrySet().stream()
                .map(entry -> entry.getKey()
                        + String.join("", entry.getValue().stream().distinct().toList()))
                .toList();
    }

    private static boolean isWarning(Concern concern) {
        return concern.need().kind() == Need.Kind.RUN_SENSITIVE;
    }
}
