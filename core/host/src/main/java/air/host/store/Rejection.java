package air.host.store;

import air.host.json.Json;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** The refusal of one event. Nothing of it was stored or published. */
public final class Rejection extends AirException {

    private final Code code;
    private final transient @Nullable RowKey rowKey;

    /** Why an event was refused. Scripts see these words, so they never change. */
    public enum Code {
        MALFORMED_JSON,
        TOO_LARGE,
        INVALID_ENVELOPE,
        UNKNOWN_TYPE,
        UNKNOWN_VERSION,
        FORBIDDEN,
        INVALID_PAYLOAD,
        UNKNOWN_SESSION,
        ID_CONFLICT,
        SCHEMA_CHANGED,
        DUPLICATE_ROW,
        MISSING_ROW,
        BROKEN_REFERENCE,
        INVALID_TRANSITION,
        PROJECTION_FAILED
    }

    public Rejection(Code code, String message) {
        this(code, message, null);
    }

    public Rejection(Code code, String message, @Nullable Throwable cause) {
        this(code, message, cause, null);
    }

    private Rejection(Code code, String message, @Nullable Throwable cause, @Nullable RowKey rowKey) {
        super(
                AirError.of(ErrorKinds.VALIDATION, message)
                        .withDetail(Json.object().put("code", Json.word(code))),
                cause);
        this.code = code;
        this.rowKey = rowKey;
    }

    /** A table's refusal of a key. A table does not know where in the event that key stood; see {@link #locatedIn}. */
    static Rejection ofKey(Code code, RowKey key, String message) {
        return new Rejection(code, message, null, key);
    }

    /** This rejection with a JSON path, if a table made it. Every other kind has its path already. */
    public Rejection locatedIn(JsonNode payload) {
        return rowKey == null ? this : new Rejection(code, rowKey.pathIn(payload) + ": " + getMessage(), this);
    }

    public Code code() {
        return code;
    }
}
