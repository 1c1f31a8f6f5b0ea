package air.providers;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}, which the JDK ignores. */
record Proxies(Function<String, Optional<String>> variables) {

    Proxy toReach(URI url) {
        String name = url.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        Optional<String> proxy = variable(name);
        return proxy.isEmpty() || isExempt(url)
                ? Proxy.NO_PROXY
                : parse(proxy.get().strip(), name);
    }

    private boolean isExempt(URI url) {
        String host = url.getHost().toLowerCase(Locale.ROOT);
        return host.matches("localhost|127(\\.\\d+){3}|\\[::1]")
                || Stream.of(variable("NO_PROXY")
                                .orElse("")
                                .toLowerCase(Locale.ROOT)
                                .split("[,\\s]+"))
                        .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
                        .anyMatch(entry -> entry.equals("*")
                                || ("." + host).endsWith("." + entry)
                                || entry.equals(host + ":" + url.getPort()));
    }

    private Optional<String> variable(String name) {
        return variables.apply(name.toLowerCase(Locale.ROOT)).or(() -> variables.apply(name));
    }

    private static Proxy parse(String text, String name) {
        URI proxy;
        try {
            proxy = new URI(text.contains("://") ? text : "http://" + text);
        } catch (URISyntaxException e) {
            proxy = URI.create("");
        }
        if (!"http".equals(proxy.getScheme())
                || proxy.getHost() == null
                || proxy.getPort() > 0xFFFF
                || proxy.getUserInfo() != null) {
            throw new AirException(
                    ErrorKinds.CONFIGURATION,
                    name + " must be http://HOST:PORT, with no password; or list the model's host in NO_PROXY");
        }
        int port = proxy.getPort() < 0 ? 80 : proxy.getPort();
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.getHost(), port));
    }
}
