package air.host.events;

import air.host.json.Json;
import air.host.json.Violation;
import air.host.store.Rejection;
import air.host.store.Rejection.Code;
import air.spi.events.Event;
import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Checks, in one walk, that an event would come back from the log, the tables and an export as it went in. */
final class Storable {
    private static final int MAX_DIGITS = 500;
    private static final int MAX_EXPONENT = 999_999;

    /** The envelope, its source, and their fields other than the two that are walked. */
    private static final int ENVELOPE_VALUES = 13;

    private int values;

    /** Its path grows on the way out of the walk, so that a sound event pays for none. */
    private record Fault(Code code, String path, String message) {
        Fault under(String step) {
            return new Fault(code, step + path, message);
        }
    }

    private Storable(int values) {
        this.values = values;
    }

    static void check(Event event) {
        if (event.route().size() > Envelopes.MAX_ROUTE) {
            throw Envelopes.invalid("$.route", "maxItems", "longer than the limit of " + Envelopes.MAX_ROUTE);
        }
        var walk = new Storable(ENVELOPE_VALUES + event.route().size());
        refuse("$.payload", walk.faultOf(event.payload(), 1, true));
        JsonNode metadata = event.source().metadata();
        if (metadata != null) {
            refuse("$.source.metadata", walk.faultOf(metadata, 2, false));
        }
    }

    /** Half of a surrogate pair has no UTF-8 form, so a text column would hold a question mark in its place. */
    static boolean isWhole(String text) {
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            if (Character.getType(text.codePointAt(i)) == Character.SURROGATE) {
                return false;
            }
        }
        return true;
    }

    private static void refuse(String root, @Nullable Fault fault) {
        if (fault != null) {
            throw new Rejection(fault.code(), Violation.abbreviate(root + fault.path()) + ": " + fault.message());
        }
    }

    /** Ids count only where they may reach a text column: a {@code _json} column escapes what it cannot encode. */
    private @Nullable Fault faultOf(JsonNode value, int depth, boolean idsCount) {
        if (++values > Envelopes.MAX_VALUES) {
            return tooLarge("there are more values than the limit of " + Envelopes.MAX_VALUES);
        }
        if (!value.isContainerNode()) {
            return value.isBigDecimal() || value.isBigInteger() ? faultOf(value.decimalValue()) : null;
        }
        if (depth == Json.MAX_DEPTH) {
            return tooLarge("nesting is deeper than the limit of " + Json.MAX_DEPTH);
        }
        return value.isArray() ? faultOfItems(value, depth + 1, idsCount) : faultOfFields(value, depth + 1, idsCount);
    }

    private static @Nullable Fault faultOf(BigDecimal number) {
        long exponent = number.precision() - 1L - number.scale();
        return number.precision() > MAX_DIGITS || Math.abs(exponent) > MAX_EXPONENT
                ? tooLarge("the number is past the limit of %s digits and an exponent of %s"
                        .formatted(MAX_DIGITS, MAX_EXPONENT))
                : null;
    }

    private @Nullable Fault faultOfItems(JsonNode array, int depth, boolean idsCount) {
        for (int i = 0; i < array.size(); i++) {
            Fault fault = faultOf(array.get(i), depth, idsCount);
            if (fault != null) {
                return fault.under("[" + i + "]");
            }
        }
        return null;
    }

    private @Nullable Fault faultOfFields(JsonNode object, int depth, boolean idsCount) {
        for (var field : object.properties()) {
            String key = field.getKey();
            Fault fault = idsCount && isBrokenId(key, field.getValue())
                    ? new Fault(Code.INVALID_PAYLOAD, "", "an id cannot hold half of a surrogate pair")
                    : faultOf(field.getValue(), depth, idsCount && !key.endsWith("_json"));
            if (fault != null) {
                return fault.under("." + key);
            }
        }
        return null;
    }

    private static boolean isBrokenId(String key, JsonNode value) {
        return (key.endsWith("_id") || key.equals("id")) && value.isTextual() && !isWhole(value.textValue());
    }

    private static Fault tooLarge(String message) {
        return new Fault(Code.TOO_LARGE, "", message);
    }
}
