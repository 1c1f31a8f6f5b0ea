package air.cli.terminal;

import java.util.Map;

/** Which of the standard streams a person is at, and what their terminal can show. */
public record Terminals(boolean in, boolean out, boolean err, boolean dumb, boolean colourWanted) {
    /** Reads the start script's finding: the digits of the descriptors that are terminals. */
    public static Terminals of(String descriptors, Map<String, String> environment) {
        boolean dumb = environment.getOrDefault("TERM", "dumb").equals("dumb");
        return new Terminals(
                descriptors.contains("0"),
                descriptors.contains("1"),
                descriptors.contains("2"),
                dumb,
                !dumb && environment.getOrDefault("NO_COLOR", "").isEmpty());
    }
}
