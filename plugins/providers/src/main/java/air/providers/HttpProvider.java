package air.providers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import air.engine.api.ModelCall;
import air.engine.api.ModelFailure;
import air.engine.api.ModelInfo;
import air.engine.api.ModelName;
import air.engine.api.ModelProvider;
import air.engine.api.Reply;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Clock;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLException;

/** Serves the models of one API. */
final class HttpProvider implements ModelProvider {
    private final Api api;
    private final Settings settings;
    private final Transport transport;
    private final Clock clock;
    private final Map<ModelName, Optional<Endpoint>> endpoints = new ConcurrentHashMap<>();
    private final Map<ModelName, Set<Concession>> learned = new ConcurrentHashMap<>();

    private final Map<ModelName, Encoded> written = new ConcurrentHashMap<>();

    /** Carries a server's error out of the reading of its response. */
    private static final class Refused extends Exception {
        private final ServerError error;

        Refused(ServerError error) {
            super(null, null, false, false);
            this.error = error;
        }
    }

    HttpProvider(Api api, Settings settings, Transport transport, Clock clock) {
        this.api = api;
        this.settings = settings;
        this.transport = transport;
        this.clock = clock;
    }

    @Override
    public Optional<ModelInfo> describe(ModelName model) {
        return endpoint(model)
                .map(endpoint -> new ModelInfo(
                        api.name(),
                        requireNonNullElse(endpoint.url().getHost(), ""),
                        endpoint.contextWindow(),
                        endpoint.maxOutputTokens()));
    }

    /** A request whose form is refused is put again in a plainer one. The model has not seen it, so that is no attempt. */
    @Override
    public Reply complete(ModelCall call) {
        Endpoint endpoint = endpoint(call.model()).orElseThrow();
        Set<Concession> concessions =
                learned.getOrDefault(call.model(), endpoint.stream() ? Set.of() : Set.of(Concession.NO_STREAM));
        Encoded encoded = written.getOrDefault(call.model(), new Encoded()).next();
        while (true) {
            try {
                Reply reply = ask(call, endpoint, body(call, endpoint, concessions, encoded));
                written.put(call.model(), encoded);
                learned.put(call.model(), concessions);
                return reply;
            } catch (Refused refused) {
                concessions = concede(call, endpoint, concessions, refused.error);
                encoded = new Encoded();
            } catch (IOException e) {
                throw failure(endpoint, e);
            }
        }
    }

    private Optional<Endpoint> endpoint(ModelName model) {
        return endpoints.computeIfAbsent(model, name -> settings.endpoint(api, name));
    }

    private ObjectNode body(ModelCall call, Endpoint endpoint, Set<Concession> concessions, Encoded encoded) {
        ObjectNode body = api.body(call, endpoint, concessions, encoded);
        endpoint.extraBody().forEachEntry((field, value) -> {
            if (value.isNull()) {
                body.remove(field);
            } else {
                body.set(field, value);
            }
        });
        return body;
    }

    private Set<Concession> concede(ModelCall call, Endpoint endpoint, Set<Concession> made, ServerError error) {
        for (Concession concession : Concession.values()) {
            Set<Concession> more = EnumSet.of(concession);
            more.addAll(made);
            if (concession.answers(error)
                    && !body(call, endpoint, more, new Encoded()).equals(body(call, endpoint, made, new Encoded()))) {
                return more;
            }
        }
        throw error.toFailure(endpoint);
    }

    private Reply ask(ModelCall call, Endpoint endpoint, ObjectNode body) throws IOException, Refused {
        // Encoding the text, not the tree, also replaces the halves of surrogate pairs, which servers reject.
        byte[] bytes = Json.write(body).getBytes(UTF_8);
        try (Exchange exchange = transport.post(endpoint, api.headers(endpoint.key()), bytes, call.cancellation())) {
            Exchange.Head head = exchange.head();
            var response = new ResponseBody(exchange);
            if (head.status() / 100 != 2) {
                throw new Refused(ServerError.of(head, response.rest(), clock));
            }
            Reply reply = response.isStream()
                    ? streamed(response, api.draft(call::text, call::thinking), endpoint)
                    : whole(response.rest(), api.draft(piece -> {}, piece -> {}), endpoint);
            exchange.linger();
            return reply;
        }
    }

    private static Reply streamed(ResponseBody response, Api.Draft draft, Endpoint endpoint) throws IOException {
        String data = response.nextEvent();
        while (data != null && !data.equals("[DONE]") && !draft.take(checked(data, endpoint))) {
            data = response.nextEvent();
        }
        return draft.finish(data != null).orElseThrow(() -> incomplete(endpoint));
    }

    private static Reply whole(String text, Api.Draft draft, Endpoint endpoint) {
        Optional<Reply> reply = text.startsWith("<") ? Optional.empty() : draft.whole(checked(text, endpoint));
        return reply.orElseThrow(() -> ModelFailure.lasting(endpoint
                + " answered with something that is no reply of a model (check " + endpoint.urlSetting() + ")"));
    }

    private static JsonNode checked(String text, Endpoint endpoint) {
        JsonNode document = Json.parse(text);
        if (document.isMissingNode()) {
            throw incomplete(endpoint);
        }
        ServerError.within(document).ifPresent(error -> {
            throw error.toFailure(endpoint);
        });
        return document;
    }

    private static ModelFailure incomplete(Endpoint endpoint) {
        return ModelFailure.passing("the reply of " + endpoint.model() + " broke off before its end", null);
    }

    private static ModelFailure failure(Endpoint endpoint, IOException e) {
        String cause =
                endpoint.redact(requireNonNullElse(e.getMessage(), e.getClass().getSimpleName()));
        String setting = endpoint.proxy().equals(Proxy.NO_PROXY) ? endpoint.urlSetting() : "the proxy";
        if (e instanceof ConnectException) {
            return ModelFailure.lasting(
                    "cannot reach " + endpoint + ": " + cause + " (start the server, or check " + setting + ")");
        }
        if (e instanceof UnknownHostException) {
            return ModelFailure.lasting(
                    "cannot reach " + endpoint + ": unknown host (check the network, and " + setting + ")");
        }
        if (e instanceof SSLException
                && (e.getCause() instanceof CertificateException || cause.contains("SSL message"))) {
            return ModelFailure.lasting("no secure connection to " + endpoint + ": " + cause + " (check " + setting
                    + ", and that Java trusts the server's certificate)");
        }
        if (e instanceof Exchange.TooLong) {
            return ModelFailure.lasting(endpoint + ": " + cause);
        }
        if (e instanceof SocketTimeoutException && !cause.startsWith("Connect")) {
            return ModelFailure.passing(
                    endpoint.model() + " was silent for "
                            + endpoint.idleTimeout().toMillis() + " ms (if it needs longer, raise providers."
                            + endpoint.model().provider() + ".idle_timeout_ms)",
                    null);
        }
        return ModelFailure.passing("the connection to " + endpoint + " failed: " + cause, null);
    }
}
