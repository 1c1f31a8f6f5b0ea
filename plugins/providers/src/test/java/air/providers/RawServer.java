package air.providers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;

/** Answers with exactly the bytes that a test gives it, in chunks of one byte. With none left it stays silent. */
final class RawServer implements AutoCloseable {
    final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    final List<Socket> connections = new CopyOnWriteArrayList<>();
    final CountDownLatch hungUp = new CountDownLatch(1);

    private final ServerSocket listener;
    private final Queue<Response> responses = new ConcurrentLinkedQueue<>();

    private record Response(int status, List<String> headers, String body) {}

    RawServer() {
        try {
            listener = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        new Thread(this::accept).start();
    }

    String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** Single quotes in the body stand for double ones. */
    RawServer then(int status, String body, String... headers) {
        responses.add(new Response(status, List.of(headers), body.replace('\'', '"')));
        return this;
    }

    RawServer thenEvents(String... events) {
        return then(200, "data: " + String.join("\n\ndata: ", events) + "\n\n");
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket connection : connections) {
            connection.close();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket connection = listener.accept();
                connections.add(connection);
                new Thread(() -> serve(connection)).start();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket connection) {
        try (connection) {
            connection.setTcpNoDelay(true);
            while (readRequest(connection.getInputStream())) {
                Response response = responses.poll();
                if (response != null) {
                    write(response, connection);
                }
            }
        } catch (IOException closed) {
            // Either side has hung up.
        }
        hungUp.countDown();
    }

    private boolean readRequest(InputStream in) throws IOException {
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = in.read();
            if (next < 0) {
                return false;
            }
            head.append((char) next);
        }
        String length = Pattern.compile("Content-Length: (\\d+)")
                .matcher(head)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        requests.add(Json.parse(new String(in.readNBytes(Integer.parseInt(length)), UTF_8)));
        return true;
    }

    private static void write(Response response, Socket connection) throws IOException {
        var head = new StringBuilder("HTTP/1.1 " + response.status() + " X\r\nTransfer-Encoding: chunked\r\n");
        response.headers().forEach(header -> head.append(header).append("\r\n"));
        var out = connection.getOutputStream();
        out.write((head + "\r\n").getBytes(UTF_8));
        for (byte next : response.body().getBytes(UTF_8)) {
            out.write(new byte[] {'1', '\r', '\n', next, '\r', '\n'});
        }
        out.write("0\r\n\r\n".getBytes(UTF_8));
    }
}
