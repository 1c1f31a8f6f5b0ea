package air.providers;

import air.engine.api.ModelFailure;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Clock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An error that a server has reported, by its status or inside a response that began well.
 *
 * @param status the HTTP status, or the one that the error's type stands for
 * @param code the error's type and code, as words
 * @param message the server's own words, which may hold the key
 */
record ServerError(
        int status, String code, String message, @Nullable Duration retryAfter, boolean retryForbidden) {
    private static final int LONGEST_MESSAGE = 600;
    private static final Pattern OVERFLOW = Pattern.compile(
            "(?i)context_length_exceeded|exceed_context_size|(prompt|input) is too long|request too large"
                    + "|maximum (context|prompt|model) length|reduce the length of the messages"
                    + "|(exceed|greater than|longer than).{0,40}context (window|size|length|limit)"
                    + "|context (window|size|length).{0,20}exceeded|input token count.{0,40}exceeds");
    private static final Pattern NO_CREDIT = Pattern.compile("(?i)insufficient_quota|billing_error|credit balance");

    static ServerError of(Exchange.Head head, String body, Clock clock) {
        JsonNode document = Json.parse(body);
        JsonNode error = errorOf(document.isArray() ? document.path(0) : document);
        return new ServerError(
                head.status(), codeOf(error), messageOf(error, body), retryAfter(head, clock), head.retryForbidden());
    }

    /** The error that an event or a document of a successful response holds, if it does. */
    static Optional<ServerError> within(JsonNode document) {
        JsonNode choice = document.path("choices").path(0);
        if (!document.hasNonNull("error")
                && !Json.text(document, "object").equals("error")
                && !Json.text(choice, "finish_reason").equals("error")) {
            return Optional.empty();
        }
        JsonNode error = errorOf(choice.hasNonNull("error") ? choice : document);
        return Optional.of(
                new ServerError(statusOf(error), codeOf(error), messageOf(error, Json.write(error)), null, false));
    }

    /** Whether another form of the request might be taken. */
    boolean isAboutTheRequest() {
        boolean invalid = status == 400 || status == 422 || status == 501;
        // Older llama.cpp servers call this an error of their own.
        return (invalid || message.contains("tools with stream")) && !says(OVERFLOW);
    }

    ModelFailure toFailure(Endpoint endpoint) {
        String words = endpoint.redact(message).strip().replaceAll("\\s+", " ");
        String shown = words.length() > LONGEST_MESSAGE ? words.substring(0, LONGEST_MESSAGE) + "..." : words;
        String report = endpoint.model() + " answered with error " + status + (shown.isEmpty() ? "" : ": " + shown);
        if (status == 402 || says(NO_CREDIT)) {
            return ModelFailure.lasting(report + " (check the account's credit and limits)");
        }
        if (status == 413 || says(OVERFLOW)) {
            return ModelFailure.overflow(report);
        }
        if (!retryForbidden && (status == 408 || status == 409 || status == 429 || status >= 500)) {
            return ModelFailure.passing(report, retryAfter);
        }
        return ModelFailure.lasting(report + advice(endpoint));
    }

    private String advice(Endpoint endpoint) {
        if (status / 100 == 3) {
            return " (redirects are not followed: set " + endpoint.urlSetting() + " to the final address)";
        }
        return switch (status) {
            case 401, 403 ->
                (endpoint.key() == null ? " (no key was sent: set " : " (check the key in ") + endpoint.keySetting()
                        + ")";
            case 404, 405 ->
                " (check the model's name, and " + endpoint.urlSetting() + ", which led to " + endpoint.address() + ")";
            default -> "";
        };
    }

    private boolean says(Pattern words) {
        return words.matcher(code + " " + message).find();
    }

    private static JsonNode errorOf(JsonNode document) {
        return document.hasNonNull("error") ? document.path("error") : document;
    }

    private static String codeOf(JsonNode error) {
        return Json.text(error, "type") + " " + Json.text(error, "code");
    }

    private static String messageOf(JsonNode error, String otherwise) {
        String message = error.isTextual() ? error.asText() : Json.text(error, "message");
        // OpenRouter passes on the words of the server behind it here.
        String behind = Json.text(error.path("metadata"), "raw");
        return message.isEmpty() ? otherwise : message + " " + behind;
    }

    private static int statusOf(JsonNode error) {
        int code = error.path("code").asInt();
        if (code >= 400 && code < 600) {
            return code;
        }
        return switch (Json.text(error, "type")) {
            case "invalid_request_error" -> 400;
            case "authentication_error" -> 401;
            case "permission_error" -> 403;
            case "not_found_error" -> 404;
            case "request_too_large" -> 413;
            case "rate_limit_error" -> 429;
            case "overloaded_error" -> 529;
            default -> 500;
        };
    }

    private static @Nullable Duration retryAfter(Exchange.Head head, Clock clock) {
        return amount(head.retryAfterMs(), 1)
                .or(() -> amount(head.retryAfter(), 1000))
                .or(() -> Optional.ofNullable(head.retryAfter()).flatMap(date -> until(date, clock)))
                .orElse(null);
    }

    private static Optional<Duration> amount(@Nullable String header, long millisEach) {
        return Optional.ofNullable(header)
                .filter(text -> text.matches("\\d{1,12}(\\.\\d+)?"))
                .map(text -> Duration.ofMillis(Math.round(Double.parseDouble(text) * millisEach)));
    }

    private static Optional<Duration> until(String date, Clock clock) {
        try {
            Duration wait =
                    Duration.between(clock.instant(), ZonedDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME));
            return Optional.of(wait.isNegative() ? Duration.ZERO : wait);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
