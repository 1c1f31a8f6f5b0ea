package air.evidence;

import static air.evidence.Hosts.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import air.spi.tools.ToolResult;
import air.testkit.CommandOutput;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestTest {
    private static final String KEPT = "kept-s3cret/42";

    @TempDir
    Path folder;

    private final List<String> received = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private String origin;
    private TestHost air;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
        origin = "http://127.0.0.1:" + server.getAddress().getPort();
        String secrets = json(
                "api", Map.of("from_variable", "API_TOKEN", "origin", origin),
                "other", Map.of("from_variable", "API_TOKEN", "origin", origin.replace("http", "https")));
        air = Hosts.in(folder)
                .variable("API_TOKEN", KEPT)
                .setting("evidence.secrets", secrets)
                .consenting()
                .start();
    }

    @AfterEach
    void stop() {
        air.close();
        server.stop(0);
    }

    @Test
    void masksSecretsAndTheirEchoes() {
        String url = origin.replace("//", "//me:SECRET-a@") + "/echo?page=2&api_key=SECRET%2Fb";
        var headers = Map.of("X-Api-Key", "SECRET-c", "Cookie", "a=1; sid=SECRET-d", "Accept", "text/plain");
        String body = "{\"password\": \"SECRET \\\"é\", \"pin_token\": 1234, \"token_type\": \"größe\"}";

        JsonNode reply = request("url", url, "method", "patch", "headers", headers, "body", body)
                .orElseThrow();

        String basic = Base64.getEncoder().encodeToString("me:SECRET-a".getBytes(UTF_8));
        assertThat(received).singleElement().asString().contains("PATCH", "SECRET/b", "SECRET-c", basic, body);
        assertThat(reply.path("status").asInt()).isEqualTo(200);
        assertThat(reply.path("body").asText())
                .contains(
                        "page=2",
                        "text/plain",
                        "{\"password\": \"***\", \"pin_token\": \"***\", \"token_type\": \"größe\"}");
        JsonNode evidence = air.events().single("evidence.created").payload();
        assertThat(evidence.path("claim").asText()).contains("PATCH http://***@127.0.0.1", "api_key=*** answered 200");
        String artifact = air.artifactText(reply.path("artifact_id").asText());
        assertThat(artifact).contains("authorization: ***", "set-cookie: ***", "HTTP 200");
        assertThat(reply + artifact + evidence).doesNotContain("SECRET", basic);
    }

    @Test
    void aConfiguredSecretReachesItsOriginAndNoRecord() {
        JsonNode reply = request("url", origin + "/echo", "headers", Map.of("X-Plain", "{{secret:api}}"))
                .orElseThrow();

        assertThat(received).singleElement().asString().contains(KEPT);
        assertThat(air.events().all()
                        + air.artifactText(reply.path("artifact_id").asText()))
                .doesNotContain(KEPT);

        assertThat(failure("url", origin, "headers", Map.of("A", "{{secret:other}}")))
                .contains("is only sent to https://");
        assertThat(failure("url", origin, "headers", Map.of("A", "{{secret:PATH}}")))
                .contains("no secret is named PATH");
        assertThat(failure("url", origin, "body", "{{secret:api}}")).contains("only in the value of a header");
        assertThat(received).hasSize(1);
    }

    @Test
    void refusesWhatIsNoPlainRequest() {
        assertThat(failure("url", origin, "headers", Map.of("A", "SECRET\r\nB: c")))
                .contains("on one line")
                .doesNotContain("SECRET");
        assertThat(failure("url", origin, "headers", Map.of("A\r\nB", "c"))).contains("invalid header name");
        assertThat(failure("url", origin + "/a b?token=SECRET"))
                .contains("malformed")
                .doesNotContain("SECRET");
        assertThat(failure("url", folder.toUri().toString())).contains("must begin with http");
        assertThat(received).isEmpty();
    }

    @Test
    void followsNoRedirect() {
        CommandOutput printed = air.command("evidence request", json("url", origin + "/moved"));

        assertThat(printed.lines().get(0)).startsWith("HTTP 302 in ");
        assertThat(printed.lines()).contains("location: /echo?token=***");
        assertThat(received).hasSize(1);
    }

    @Test
    void boundsTheBody() {
        JsonNode reply = request("url", origin + "/endless").orElseThrow();

        assertThat(reply.path("body").asText()).hasSize(16 << 10);
        assertThat(reply.path("body_bytes").asInt()).isEqualTo(8 << 20);
        assertThat(reply.path("note").asText()).startsWith("the body was cut at 8 MiB");
    }

    @Test
    void aSlowServerEndsAtTheTimeoutOrOnCancellation() {
        assertThat(air.call("network.request", json("url", origin + "/silent"), () -> !received.isEmpty())
                        .status())
                .isEqualTo(ToolResult.Status.CANCELLED);
        assertThat(failure("url", origin + "/silent?token=SECRET", "timeout", 0.05))
                .endsWith("token=*** got no answer within 50 ms");

        JsonNode reply = request("url", origin + "/stalled", "timeout", 1).orElseThrow();
        assertThat(reply.path("body").asText()).isEqualTo("so far");
        assertThat(reply.path("note").asText()).isEqualTo("the body did not end within 1000 ms");
    }

    @Test
    void theHostNeedsPermission() {
        try (TestHost asking = Hosts.in(folder.resolve("asking")).start()) {
            ToolResult result = asking.call("network.request", json("url", origin));

            assertThat(result.status()).isEqualTo(ToolResult.Status.DENIED);
            assertThat(result.error().message()).contains("contact 127.0.0.1");
            assertThat(received).isEmpty();
        }
    }

    private ToolResult request(Object... input) {
        return air.call("network.request", json(input));
    }

    private String failure(Object... input) {
        return request(input).error().message();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String echo = String.join(
                "\n",
                exchange.getRequestMethod(),
                exchange.getRequestURI().getQuery(),
                exchange.getRequestHeaders().values().toString(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        received.add(echo);
        OutputStream out = exchange.getResponseBody();
        switch (exchange.getRequestURI().getPath()) {
            case "/silent" -> {}
            case "/stalled" -> {
                exchange.sendResponseHeaders(200, 0);
                out.write("so far".getBytes(UTF_8));
                out.flush();
            }
            case "/endless" -> {
                exchange.sendResponseHeaders(200, 0);
                while (true) {
                    out.write("token ".repeat(10_000).getBytes(UTF_8));
                }
            }
            case "/moved" -> {
                exchange.getResponseHeaders().add("Location", "/echo?token=SECRET");
                exchange.sendResponseHeaders(302, -1);
            }
            default -> {
                exchange.getResponseHeaders().add("Set-Cookie", "id=SECRET-e; Path=/");
                exchange.sendResponseHeaders(200, 0);
                out.write((echo + "\nSECRET-e SECRET/b SECRET-d {\"access_token\":\"SECRET-f\"} SECRET-f")
                        .getBytes(UTF_8));
                exchange.close();
            }
        }
    }
}
