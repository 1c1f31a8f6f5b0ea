package air.engine.terminal;

import static java.util.stream.Collectors.joining;

import air.engine.api.EngineEvent;
import air.engine.api.Handler;
import air.engine.log.Texts;
import air.spi.JsonBinding;
import air.spi.terminal.Terminal;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Tells a person what a run is doing. */
final class Narration {

    private static final int LONGEST_HINT = 120;
    private static final List<String> TELLING_FIELDS = List.of("command", "pattern", "path");

    private final Terminal terminal;
    private final JsonBinding json;
    private boolean spoken;
    private boolean withinLine;
    private boolean thinking;
    private boolean sized;
    private String failure = "";

    Narration(Terminal terminal, JsonBinding json) {
        this.terminal = terminal;
        this.json = json;
    }

    boolean hasSpoken() {
        return spoken;
    }

    void tell(EngineEvent event) {
        if (event.kind() != EngineEvent.Kind.STEP_CHUNK) {
            endLine();
        }
        switch (event.kind()) {
            case STEP_CHUNK -> chunk(event);
            case PRINT -> say(event.text("content").stripTrailing() + "\n");
            case STEP_STARTED -> begin(event);
            case STEP_FAILED -> failure = event.text("error");
            case CHAIN_STARTED, STEP_COMPLETED -> failure = "";
            case TOKEN_USAGE -> {
                if (sized) {
                    terminal.progress(
                            Terminal.Tone.FAINT,
                            "compacted the conversation to " + event.text("token_used") + " tokens");
                }
                sized = true;
            }
            case TOOL_CALL_PENDING -> announce(event);
            case TOOL_CALL -> result(event);
            default -> {}
        }
    }

    void endLine() {
        if (withinLine) {
            say("\n");
        }
    }

    private void begin(EngineEvent event) {
        if (!failure.isEmpty() && event.json().path("retry").asInt() > 0) {
            terminal.aside(Terminal.Tone.WARY, hint(failure) + "; trying again");
        }
        thinking = false;
        sized = false;
    }

    private void chunk(EngineEvent event) {
        if (!thinking && event.json().has("thinking")) {
            thinking = true;
            endLine();
            terminal.progress(Terminal.Tone.FAINT, "thinking");
        }
        if (event.handler().filter(Handler::isProse).isPresent() && event.json().has("content")) {
            say(event.text("content"));
        }
    }

    private void announce(EngineEvent event) {
        JsonNode input = event.json().path("approval_args");
        String subject = TELLING_FIELDS.stream()
                .filter(input::has)
                .map(field -> input.path(field).asText())
                .collect(joining(" "));
        terminal.progress(
                Terminal.Tone.FAINT,
                "> " + event.text("tool_name") + " "
                        + hint(subject.isEmpty() && !input.isEmpty() ? json.text(input) : subject));
    }

    private void result(EngineEvent event) {
        if (!event.json().has("approval_id")) {
            announce(event);
        }
        if (event.json().has("error")) {
            terminal.progress(Terminal.Tone.WARY, "  " + hint(event.text("error")));
        }
    }

    private void say(String text) {
        terminal.stream(text);
        spoken = true;
        withinLine = !text.endsWith("\n");
    }

    private static String hint(String text) {
        String line = text.lines().findFirst().orElse("");
        String start = Texts.start(line, LONGEST_HINT);
        return start.length() < text.stripTrailing().length() ? start + " ..." : start;
    }
}
