package air.cli.context;

import air.cli.terminal.Console;
import air.host.permissions.Approver;
import air.spi.tools.Cancellation;

/** Asks the person at the terminal. Anything but yes is no. */
record TerminalApprover(Console console) implements Approver {
    @Override
    public Presence presence() {
        return Presence.PRESENT;
    }

    @Override
    public boolean ask(String question, Cancellation cancellation) {
        return console.ask(question + ". Allow? [y/N] ", cancellation)
                .filter(answer -> answer.strip().matches("(?i)y|yes"))
                .isPresent();
    }
}
