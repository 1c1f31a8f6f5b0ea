package air.engine.calls;

import static java.util.stream.Collectors.groupingBy;

import air.engine.api.ToolSpec;
import air.engine.conversation.Blocks;
import air.spi.tools.ToolInfo;
import air.spi.tools.Tools;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The tools that one step offers a model, under the names that providers accept. */
public final class Toolbox {

    private final SortedMap<String, ToolInfo> byWireName = new TreeMap<>();
    private final List<ToolSpec> specs;
    private final long tokens;

    /** In a pattern {@code *} is any text, and a leading {@code !} takes tools away again. */
    public Toolbox(List<ToolInfo> all, List<String> patterns) {
        Map<String, Long> rivals =
                all.stream().collect(groupingBy(tool -> Blocks.toolName(tool.name()), Collectors.counting()));
        for (ToolInfo tool : all) {
            if (isOffered(tool, patterns)) {
                String name = Blocks.toolName(tool.name());
                byWireName.put(rivals.getOrDefault(name, 0L) == 1 ? name : Blocks.markedToolName(tool.name()), tool);
            }
        }
        specs = byWireName.entrySet().stream()
                .map(entry -> specOf(entry.getKey(), entry.getValue()))
                .toList();
        tokens = specs.stream()
                .mapToLong(
                        spec -> Blocks.tokensOf(spec.name() + spec.description()) + Blocks.tokensOf(spec.inputSchema()))
                .sum();
    }

    /** Asks only those sources for their tools that a pattern could select from. */
    public static Toolbox of(Tools tools, List<String> patterns) {
        var all = new TreeMap<String, ToolInfo>();
        tools.list().forEach(tool -> all.put(tool.name(), tool));
        patterns.stream()
                .filter(pattern -> !pattern.startsWith("!"))
                .map(pattern -> pattern.replaceFirst("\\*.*", ""))
                .distinct()
                .flatMap(prefix -> tools.discover(prefix).stream())
                .forEach(tool -> all.put(tool.name(), tool));
        return new Toolbox(List.copyOf(all.values()), patterns);
    }

    public List<ToolSpec> specs() {
        return specs;
    }

    public long tokens() {
        return tokens;
    }

    public Optional<String> realName(String called) {
        return Optional.ofNullable(byWireName.get(called)).map(ToolInfo::name);
    }

    public String names() {
        return String.join(", ", byWireName.keySet());
    }

    private static boolean isOffered(ToolInfo tool, List<String> patterns) {
        boolean offered = false;
        for (String pattern : patterns) {
            boolean adds = !pattern.startsWith("!");
            String regex = Pattern.quote(adds ? pattern : pattern.substring(1)).replace("*", "\\E.*\\Q");
            offered = tool.name().matches(regex) ? adds : offered;
        }
        return offered && tool.isForModels();
    }

    private static ToolSpec specOf(String name, ToolInfo tool) {
        ObjectNode schema = tool.inputSchema().deepCopy();
        ObjectNode properties = schema.put("type", "object").withObjectProperty("properties");
        // Providers refuse the whole request for one of these at the top of a schema.
        for (String choice : List.of("allOf", "anyOf", "oneOf")) {
            schema.path(choice).forEach(branch -> branch.path("properties").forEachEntry(properties::putIfAbsent));
            schema.remove(choice);
        }
        return new ToolSpec(name, tool.description(), lean(schema));
    }

    /** Without what tells a model nothing, since it is sent with every request. The host still checks the whole schema. */
    private static JsonNode lean(JsonNode schema) {
        if (schema instanceof ObjectNode keywords) {
            keywords.remove(List.of("$schema", "comma_list", "patternErrorMessage", "minLength", "maxLength"));
            keywords.remove(keywords.has("description") ? List.of("title", "pattern", "maximum") : List.of());
            keywords.path("properties").forEach(Toolbox::lean);
            lean(keywords.path("items"));
        }
        return schema;
    }
}
