package air.spi.capabilities;

import java.util.List;

/** What a manifest declares. Reading it runs none of the plugin's code. */
public interface Capability {

    /** The id, such as {@code cpp}. */
    String id();

    /** Its semantic version. */
    String version();

    /** What it is for, in a sentence. */
    String description();

    /** The programs that it needs. */
    List<Program> programs();

    /**
     * One of the programs that it needs.
     *
     * @throws IllegalArgumentException if the manifest does not list it
     */
    default Program program(String name) {
        return programs().stream()
                .filter(program -> program.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(id() + " does not declare the program " + name));
    }
}
