package air.acp;

import air.acp.rpc.Params;
import air.acp.rpc.RpcError;
import air.spi.Fork;
import air.spi.Request;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the agent works on a session's next prompts. */
enum Mode {
    DIRECT("Direct", "Works in the project, under your configured permissions.", null),
    CAREFUL("Careful", "Asks before each edit and each command.", "careful"),
    READ_ONLY("Read-only", "Reads and answers, and changes nothing.", "read-only"),
    HIGH("High", "Runs commands and uses the network without asking.", "high"),
    DELEGATE("Delegate", "Plans tasks for workers, who work in copies of the project.", null);

    private static final String CHOSEN = "acp.mode.chosen";
    private static final List<String> STRICTEST_FIRST = List.of("read-only", "careful", "default", "high");

    private final String title;
    private final String description;
    private final @Nullable String profile;

    record Choice(String mode) {}

    record Offer(String id, String name, String description) {}

    record State(String currentModeId, List<Offer> availableModes) {}

    Mode(String title, String description, @Nullable String profile) {
        this.title = title;
        this.description = description;
        this.profile = profile;
    }

    static Mode from(Params id) {
        return Stream.of(values())
                .filter(mode -> mode.id().equals(id.text()))
                .findFirst()
                .orElseThrow(() -> id.invalid(
                        "must be one of " + Stream.of(values()).map(Mode::id).toList()));
    }

    /** The one that was chosen last in a session, if it is still on offer. */
    static Mode lastIn(Request session) {
        String sql =
                "SELECT payload_json ->> 'mode' AS mode FROM events WHERE type = ? AND origin = 'host' ORDER BY seq DESC LIMIT 1";
        return session.tables().select(Choice.class, sql, CHOSEN).stream()
                .flatMap(last -> offeredIn(session).filter(mode -> mode.id().equals(last.mode())))
                .findFirst()
                .orElse(DIRECT);
    }

    /** Records the choice. One that may not be made is refused now, and not at the next prompt. */
    void chooseIn(Request session) {
        if (offeredIn(session).noneMatch(this::equals)) {
            throw new RpcError(
                    RpcError.Code.INVALID_PARAMS,
                    "the mode %s allows more than the --permissions %s that Air was started with"
                            .formatted(id(), session.chosenProfile().orElseThrow()));
        }
        applyTo(session.fork());
        session.events().emit(CHOSEN, new Choice(id()));
    }

    State stateIn(Request session) {
        return new State(
                id(),
                offeredIn(session)
                        .map(mode -> new Offer(mode.id(), mode.title, mode.description))
                        .toList());
    }

    Fork applyTo(Fork fork) {
        return profile == null ? fork : fork.withProfile(profile);
    }

    /** None allows more than the profile that Air was started with. */
    private static Stream<Mode> offeredIn(Request session) {
        int loosest = session.chosenProfile().map(STRICTEST_FIRST::indexOf).orElse(STRICTEST_FIRST.size());
        return Stream.of(values())
                .filter(mode -> mode.profile == null || STRICTEST_FIRST.indexOf(mode.profile) <= loosest);
    }

    private String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
