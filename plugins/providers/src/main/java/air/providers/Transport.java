package air.providers;

import air.spi.tools.Cancellation;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Posts requests. It uses {@code HttpURLConnection}, because {@code HttpClient} takes about three times as long in a JVM
 * that has just started, for the first request and for each later one. The JDK keeps connections for reuse.
 */
final class Transport implements AutoCloseable {
    private static final int CONNECT_TIMEOUT_MS = 30_000;

    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "air-model-connection");
        thread.setDaemon(true);
        return thread;
    });

    Exchange post(Endpoint endpoint, Map<String, String> headers, byte[] body, Cancellation cancellation)
            throws IOException {
        cancellation.throwIfCancelled();
        var connection = (HttpURLConnection) endpoint.url().toURL().openConnection(endpoint.proxy());
        connection.setDoOutput(true);
        // A redirect would take the key to an address that the user has not chosen.
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(CONNECT_TIMEOUT_MS);
        connection.setReadTimeout(Math.toIntExact(endpoint.idleTimeout().toMillis()));
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setRequestProperty("Accept", "application/json, text/event-stream");
        connection.setRequestProperty("User-Agent", "air");
        headers.forEach(connection::setRequestProperty);
        var exchange = new Exchange(connection, threads, endpoint.idleTimeout(), cancellation);
        threads.execute(() -> exchange.run(body));
        return exchange;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
