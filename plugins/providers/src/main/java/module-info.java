import org.jspecify.annotations.NullMarked;

/** Speaks the Anthropic Messages API and OpenAI-compatible Chat Completions. */
@NullMarked
module air.providers {
    requires air.engine;
}
