import org.jspecify.annotations.NullMarked;

/**
 * All that a plugin sees of Air.
 *
 * <p>{@link air.spi} holds what a plugin implements and the requests that it receives. The other packages hold what
 * the host offers. Only the host implements their interfaces, so those may gain methods in any release. The exceptions
 * gain only default methods: {@code Advisor}, {@code FrontEnd}, {@code Cancellation}, {@code Child.Listener},
 * {@code ProcessSpec.Diagnoser} and {@code Artifacts.Content}.
 */
@NullMarked
module air.spi {
    requires transitive com.fasterxml.jackson.databind;
    requires transitive java.sql;
    requires transitive org.jspecify;
    requires transitive org.pf4j;
    requires transitive org.slf4j;

    exports air.spi;
    exports air.spi.approvals;
    exports air.spi.artifacts;
    exports air.spi.capabilities;
    exports air.spi.errors;
    exports air.spi.events;
    exports air.spi.evidence;
    exports air.spi.health;
    exports air.spi.processes;
    exports air.spi.tables;
    exports air.spi.terminal;
    exports air.spi.tools;
    exports air.spi.verification;
}
