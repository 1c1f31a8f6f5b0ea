package air.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A model that follows a script, behind a real HTTP server on loopback. It speaks the Anthropic Messages API and OpenAI
 * Chat Completions, streamed or not as it is asked, and rejects the requests that those APIs reject.
 *
 * <pre>{@code
 * try (ScriptedModel model = ScriptedModel.start()) {
 *     model.then(Turn.call("fs_read", "{\"path\": \"main.cpp\"}")).then(Turn.text("Done."));
 *     model.variables().forEach(builder::variable);
 *     // Run with the model anthropic/NAME or openai/NAME.
 *     model.assertFinished();
 * }
 * }</pre>
 */
public final class ScriptedModel implements AutoCloseable {
    /** The key in {@link #variables()}. Any other is taken too. */
    public static final String KEY = "scripted-key-5f1c0a7e9b";

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Queue<Function<ModelRequest, Turn>> script = new ConcurrentLinkedQueue<>();
    private final List<ModelRequest> requests = new CopyOnWriteArrayList<>();
    private final List<String> rejections = new CopyOnWriteArrayList<>();
    private final AtomicLong ids = new AtomicLong();
    private volatile @Nullable Function<ModelRequest, Turn> fallback;
    private volatile long window = Long.MAX_VALUE;
    private volatile boolean needsKey = true;

    private ScriptedModel(HttpServer server) {
        this.server = server;
        server.createContext("/v1/messages", exchange -> serve(new ScriptedMessages(), exchange));
        server.createContext("/v1/chat/completions", exchange -> serve(new ScriptedChat(), exchange));
        server.setExecutor(threads);
        server.start();
    }

    /** Starts a model with an empty script, on a free port. */
    public static ScriptedModel start() {
        // Otherwise each reply waits 40 ms for an acknowledgement. The JDK reads this when its first server starts.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            return new ScriptedModel(HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds the answer to the next request that is not rejected. */
    public ScriptedModel then(Turn turn) {
        return then(request -> turn);
    }

    /** Adds an answer that depends on its request. The function may block, and holds up only that request. */
    public ScriptedModel then(Function<ModelRequest, Turn> answer) {
        script.add(answer);
        return this;
    }

    /** Answers every request for which the script has no turn left. */
    public ScriptedModel otherwise(Function<ModelRequest, Turn> answer) {
        fallback = answer;
        return this;
    }

    /** Refuses as too long a request of more {@link ModelRequest#tokens() tokens}. That uses no turn, and is no rejection. */
    public ScriptedModel contextWindow(long tokens) {
        window = tokens;
        return this;
    }

    /** Takes requests without a key, as local servers do. */
    public ScriptedModel needingNoKey() {
        needsKey = false;
        return this;
    }

    /** The server's address, without {@code /v1}. */
    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** The environment that leads the providers {@code anthropic} and {@code openai} here. */
    public Map<String, String> variables() {
        return Map.of(
                "ANTHROPIC_BASE_URL",
                url(),
                "ANTHROPIC_API_KEY",
                KEY,
                "OPENAI_BASE_URL",
                url() + "/v1",
                "OPENAI_API_KEY",
                KEY);
    }

    /** The requests so far, in the order of their arrival, the rejected ones included. */
    public List<ModelRequest> requests() {
        return List.copyOf(requests);
    }

    /** Why requests were rejected: they broke a rule of their API, the script had run out, or its function threw. */
    public List<String> rejections() {
        return List.copyOf(rejections);
    }

    /** Fails if a request was rejected, or a turn of the script was not asked for. */
    public void assertFinished() {
        if (!rejections.isEmpty()) {
            throw new AssertionError("the model rejected requests: " + String.join("; ", rejections));
        }
        if (!script.isEmpty()) {
            throw new AssertionError("turns of the script that were not asked for: " + script.size());
        }
    }

    /** Drops all connections and stops the server. */
    @Override
    public void close() {
        closed.countDown();
        server.stop(0);
        threads.shutdownNow();
    }

    /** An exception leaves the exchange open, so that the server drops the connection with the reply unfinished. */
    private void serve(ScriptedApi api, HttpExchange exchange) throws IOException {
        byte[] bytes = exchange.getRequestBody().readAllBytes();
        try {
            ModelRequest request = admit(api, exchange, bytes);
            if (window != Long.MAX_VALUE && request.tokens() > window) {
                refuse(api, exchange, api.overflow(request.tokens(), window));
            } else {
                perform(api, exchange, request, nextTurn(request));
            }
        } catch (Refusal rejection) {
            rejections.add(rejection.getMessage());
            refuse(api, exchange, rejection);
        }
        exchange.close();
    }

    private ModelRequest admit(ScriptedApi api, HttpExchange exchange, byte[] bytes) {
        JsonNode body;
        try {
            body = Json.parse(bytes);
        } catch (Json.MalformedJson e) {
            throw new Refusal(400, null, "the body is not JSON: " + e.located());
        }
        var request = new ModelRequest(api.name(), exchange.getRequestHeaders(), bytes, body, api.read(body));
        requests.add(request);
        if (needsKey && request.header(api.keyHeader()).orElse("").isEmpty()) {
            throw new Refusal(401, null, api.keyHeader() + " header is required");
        }
        Refusal.unless(!request.model().isEmpty(), "model: a name is required");
        Refusal.unless(!request.messages().isEmpty(), "messages: at least one message is required");
        api.check(request);
        return request;
    }

    private Turn nextTurn(ModelRequest request) {
        Function<ModelRequest, Turn> scripted = script.poll();
        Function<ModelRequest, Turn> answer = scripted != null ? scripted : fallback;
        if (answer == null) {
            throw new Refusal(400, null, "the script has no turn left for request " + requests.size());
        }
        try {
            return answer.apply(request);
        } catch (RuntimeException | AssertionError e) {
            throw new Refusal(400, null, "the script threw " + e);
        }
    }

    private void perform(ScriptedApi api, HttpExchange exchange, ModelRequest request, Turn turn) throws IOException {
        Refusal refusal = turn.refusal();
        Duration retryAfter = turn.retryAfter();
        if (retryAfter != null) {
            exchange.getResponseHeaders().set("Retry-After", Long.toString(retryAfter.toSeconds()));
        }
        if (refusal != null) {
            refuse(api, exchange, refusal);
        } else if (request.streamed() && turn.mishap() != Turn.Mishap.SILENCE) {
            stream(api, exchange, request, turn);
        } else if (turn.mishap() == Turn.Mishap.NONE) {
            send(exchange, 200, api.whole(turn, request, this::newId));
        } else if (turn.mishap() == Turn.Mishap.OVERLOAD) {
            refuse(api, exchange, api.overload());
        } else {
            throw hangUp(turn.mishap());
        }
    }

    private void stream(ScriptedApi api, HttpExchange exchange, ModelRequest request, Turn turn) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream; charset=utf-8");
        exchange.sendResponseHeaders(200, 0);
        OutputStream out = exchange.getResponseBody();
        out.write(String.join("", api.stream(turn, request, this::newId)).getBytes(UTF_8));
        if (turn.mishap() == Turn.Mishap.OVERLOAD) {
            out.write(api.errorEvent(api.overload()).getBytes(UTF_8));
        } else if (turn.mishap() != Turn.Mishap.NONE) {
            out.flush();
            throw hangUp(turn.mishap());
        }
    }

    private IOException hangUp(Turn.Mishap mishap) {
        try {
            if (mishap != Turn.Mishap.DISCONNECT) {
                closed.await();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return new IOException("the script hangs up");
    }

    private String newId() {
        return "scripted" + ids.incrementAndGet();
    }

    private static void refuse(ScriptedApi api, HttpExchange exchange, Refusal refusal) throws IOException {
        send(exchange, refusal.status(), api.error(refusal));
    }

    private static void send(HttpExchange exchange, int status, JsonNode body) throws IOException {
        byte[] bytes = Json.bytes(body);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
