package air.host.permissions;

import air.host.json.Json;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.util.Arrays;
import java.util.List;

/** How much may happen without asking. Reading is allowed under all, except for credentials. */
public enum Profile {
    READ_ONLY(Action.DENY, Action.ALLOW, Action.DENY, Action.DENY),
    CAREFUL(Action.ASK_USER, Action.ASK_USER, Action.ASK_USER, Action.ASK_USER),
    DEFAULT(Action.ALLOW, Action.ALLOW, Action.ALLOW, Action.ASK_USER),
    HIGH(Action.ALLOW, Action.ALLOW, Action.ALLOW, Action.ANNOUNCE_THEN_RUN);

    private final Action projectWrites;
    private final Action readOnlyCommands;
    private final Action toolchainCommands;
    private final Action everythingElse;

    Profile(Action projectWrites, Action readOnlyCommands, Action toolchainCommands, Action everythingElse) {
        this.projectWrites = projectWrites;
        this.readOnlyCommands = readOnlyCommands;
        this.toolchainCommands = toolchainCommands;
        this.everythingElse = everythingElse;
    }

    public static Profile named(String name) {
        List<String> names = Arrays.stream(values()).map(Profile::word).toList();
        if (!names.contains(name)) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "there is no permission profile " + name + "; choose one of " + String.join(", ", names));
        }
        return values()[names.indexOf(name)];
    }

    public boolean isStricterThan(Profile other) {
        return compareTo(other) < 0;
    }

    Answer answer(Need need) {
        Action action = switch (need.category()) {
            case READING -> Action.ALLOW;
            case PROJECT_WRITE -> projectWrites;
            case READ_ONLY_COMMAND -> readOnlyCommands;
            case TOOLCHAIN_COMMAND -> toolchainCommands;
            case OTHER -> everythingElse;
        };
        return new Answer(
                action, Answer.Layer.PROFILE, action == Action.DENY ? "which the profile " + word() + " forbids" : "");
    }

    public String word() {
        return Json.word(this).replace('_', '-');
    }
}
