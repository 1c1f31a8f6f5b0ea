package air.cli.terminal;

/** How a piece of text looks where there is colour. */
public enum Style {
    PLAIN(""),
    BOLD("1"),
    FAINT("2"),
    GOOD("32"),
    BAD("1;31"),
    WARY("33");

    private final String parameters;

    Style(String parameters) {
        this.parameters = parameters;
    }

    String paint(String text) {
        return parameters.isEmpty() || text.isEmpty() ? text : "\u001b[" + parameters + "m" + text + "\u001b[0m";
    }
}
