package air.providers;

import java.util.regex.Pattern;

/** A way to ask for less, for a server that refuses a part of the usual request. Each is known by the server's words. */
enum Concession {
    NO_STREAM_OPTIONS("stream_options|include_usage"),
    MAX_COMPLETION_TOKENS("max_completion_tokens"),
    NO_REASONING("\\breasoning(_content|_details)?\\b"),
    NO_STREAM("\\bstream(ing)?\\b");

    private final String words;

    Concession(String words) {
        this.words = words;
    }

    boolean answers(ServerError error) {
        return error.isAboutTheRequest()
                && Pattern.compile(words, Pattern.CASE_INSENSITIVE)
                        .matcher(error.message())
                        .find();
    }
}
