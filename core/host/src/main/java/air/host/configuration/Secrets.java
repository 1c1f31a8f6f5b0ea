package air.host.configuration;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.regex.Pattern;

/** Hides the settings that often are credentials: the variables of a program and the headers of a request. */
final class Secrets {

    private static final List<String> HOLDERS = List.of("env", "headers");
    private static final Pattern REFERENCE = Pattern.compile("((Bearer|Basic) )?\\$\\{\\w+}");

    private Secrets() {}

    /** Changes a section, so that it can be shown. A value that only names a variable stays. */
    static ObjectNode maskIn(ObjectNode section) {
        for (String name : HOLDERS) {
            for (JsonNode holder : section.findValues(name)) {
                if (holder instanceof ObjectNode values) {
                    values.properties().stream()
                            .filter(entry -> !REFERENCE
                                    .matcher(entry.getValue().asText())
                                    .matches())
                            .forEach(entry -> entry.setValue(values.textNode("[hidden]")));
                }
            }
        }
        return section;
    }
}
