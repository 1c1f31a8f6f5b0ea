package air.testkit;

/** Makes small plugins from the parts in which they differ. */
final class Plugins {
    private Plugins() {}

    static String header(String id) {
        return "id: " + id + "\nversion: 1.0.0\nspi: '1.0'\ndescription: For a test.\n";
    }

    /** A plugin whose {@code bind(Bindings b)} has the given body. Its package is its id. */
    static TestJar of(String id, String declarations, String bind) {
        return TestJar.named(id)
                .manifest(header(id) + "entry: " + id + ".Entry\n" + declarations)
                .source("""
                        package %s;

                        import air.spi.*;
                        import air.spi.errors.*;
                        import air.spi.events.*;
                        import air.spi.evidence.*;
                        import air.spi.processes.*;
                        import air.spi.tools.*;
                        import air.spi.verification.*;
                        import com.fasterxml.jackson.databind.JsonNode;
                        import java.nio.file.*;
                        import java.time.*;
                        import java.util.*;

                        public class Entry extends AirPlugin {
                            public void bind(Bindings b) { %s }
                        }""".formatted(id, bind));
    }

    /** A plugin with the one tool {@code ID.run}, whose handler is a lambda body over the request {@code r}. */
    static TestJar withTool(String id, String declarations, String handler) {
        return of(
                id,
                "tools: [{name: " + id + ".run, description: Runs., input_schema: {type: object}}]\n" + declarations,
                "b.tool(\"" + id + ".run\", JsonNode.class, r -> " + handler + ");");
    }

    static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
