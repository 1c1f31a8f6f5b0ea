package air.providers;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.engine.api.ModelFailure;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class FailuresTest {
    private final RawServer server = new RawServer();
    private final Client client = new Client("openai", server.url());

    @AfterEach
    void stop() throws IOException {
        client.close();
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            408 | ""                                                                      | passing  | error 408
            409 | {'error':'busy'}                                                        | passing  | busy
            429 | {'error':{'message':'Too many tokens per minute'}}                      | passing  | per minute
            502 | <html>upstream stream error</html>                                      | passing  | upstream
            529 | {'type':'error','error':{'type':'overloaded_error','message':'Later'}}  | passing  | Later
            200 | data: {'error':{'code':502,'message':'down'},'choices':[]}              | passing  | down
            200 | data: {'choices':[{'delta':{},'finish_reason':'error'}]}                | passing  | error 500
            200 | {'error':{'code':429,'message':'No','metadata':{'raw':'limited'}}}      | passing  | No limited
            429 | {'error':{'message':'Spent','code':'insufficient_quota'}}               | lasting  | credit
            402 | {'error':{'message':'Pay'}}                                             | lasting  | credit
            401 | {'error':{'message':'Bad key'}}                                         | lasting  | Bad key (check the key in OPENAI_API_KEY)
            404 | {'error':{'message':'No such model'}}                                   | lasting  | check the model's name
            400 | [{'error':{'message':'Odd'}}]                                           | lasting  | 400: Odd
            200 | data: {'error':{'type':'invalid_request_error','message':'Odd'}}        | lasting  | Odd
            200 | <html>Sign in</html>                                                    | lasting  | check OPENAI_BASE_URL
            200 | {'status':'ok'}                                                         | lasting  | no reply of a model
            413 | ""                                                                      | overflow | error 413
            400 | {'error':{'message':'input length and max_tokens exceed context limit'}} | overflow | input length
            400 | {'object':'error','message':'The maximum context length is 8 tokens'}   | overflow | 8 tokens
            400 | {'error':{'type':'exceed_context_size_error','message':'Raise it'}}     | overflow | Raise it
            200 | error: {'code':400,'message':'the request exceeds the available context size'} | overflow | available
            """)
    void classifiesAfterOneAttempt(int status, String body, String kind, String words) {
        server.then(status, body);

        ModelFailure failure = client.failure();

        assertThat(kindOf(failure)).isEqualTo(kind);
        assertThat(failure).hasMessageContaining(words);
        assertThat(server.requests).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Retry-After: 2                             | PT2S
            retry-after: 0.5                           | PT0.5S
            retry-after-ms: 250                        | PT0.25S
            Retry-After: Tue, 01 Jan 2030 00:01:00 GMT | PT1M
            Retry-After: Mon, 01 Jan 2029 00:00:00 GMT | PT0S
            Retry-After: soon                          |
            Retry-After: -1                            |
            """)
    void readsHowLongToWait(String header, Duration wait) {
        server.then(503, "", header);

        assertThat(client.failure().retryAfter().orElse(null)).isEqualTo(wait);
    }

    @Test
    void believesAServerThatForbidsARetry() {
        server.then(500, "", "x-should-retry: false");

        assertThat(kindOf(client.failure())).isEqualTo("lasting");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 401, 500})
    void neverRepeatsTheKey(int status) {
        server.then(status, "{'error':{'message':'" + ".".repeat(585) + Client.KEY + "'}}");

        assertThat(client.failure())
                .hasMessageContaining("[key]")
                .hasMessageNotContaining("sk-test")
                .hasNoCause();
    }

    @Test
    void followsNoRedirect() throws IOException {
        try (var elsewhere = new RawServer()) {
            server.then(307, "", "Location: " + elsewhere.url());

            assertThat(client.failure()).hasMessageContaining("redirects are not followed");
            assertThat(elsewhere.connections).isEmpty();
        }
    }

    @Test
    void saysThatNothingIsListening() throws IOException {
        server.close();

        assertThat(client.failure())
                .hasMessageContainingAll(server.url(), "start the server")
                .matches(failure -> kindOf(failure).equals("lasting"));
    }

    @Test
    void cancellingBeforeTheHeadersHangsUp() throws InterruptedException {
        client.cancellation = () -> !server.requests.isEmpty();

        assertThatThrownBy(client::ask).hasMessage("cancelled");
        assertThat(server.hungUp.await(20, SECONDS)).isTrue();
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void cancellingEndsAHandshakeThatIsNotAnswered() {
        try (var secure = new Client("openai", server.url().replace("http:", "https:"))) {
            secure.cancellation = () -> !server.connections.isEmpty();

            assertThatThrownBy(secure::ask).hasMessage("cancelled");
        }
    }

    @Test
    void anInterruptCancels() {
        Thread.currentThread().interrupt();

        assertThatThrownBy(client::ask).hasMessage("cancelled");
        assertThat(Thread.interrupted()).isTrue();
    }

    private static String kindOf(ModelFailure failure) {
        if (failure.isOverflow()) {
            return "overflow";
        }
        return failure.error().retryable() ? "passing" : "lasting";
    }
}
