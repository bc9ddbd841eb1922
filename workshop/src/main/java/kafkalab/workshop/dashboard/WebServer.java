package kafkalab.workshop.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import kafkalab.broker.Ports;
import kafkalab.client.LabException;
import org.apache.commons.io.IOUtils;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Serves the page, on loopback, to the page alone: another site can neither read from it nor press a button. */
final class WebServer implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

    private record State(Picture picture, Playground.@Nullable Status playground) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(6);

    WebServer(int port) {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxReqTime", "10"); // A half-sent request must not hold a thread.
        try {
            server = HttpServer.create(new InetSocketAddress(Ports.LOOPBACK, port), 0);
        } catch (IOException e) {
            throw new LabException(
                    "Port " + port + " is in use, or not allowed (" + e.getMessage() + ").",
                    "Choose another with --port.");
        }
    }

    String address() {
        return "http://" + Ports.address(server.getAddress().getPort());
    }

    void serve(Watcher watcher, @Nullable Playground playground) {
        server.createContext("/", exchange -> {
            try (exchange) {
                try {
                    answer(exchange, watcher, playground);
                } catch (IllegalArgumentException | LabException | KafkaException e) {
                    send(exchange, 400, "text/plain", String.valueOf(e.getMessage()));
                }
            }
        });
        server.setExecutor(threads);
        server.start();
    }

    private void answer(HttpExchange exchange, Watcher watcher, @Nullable Playground playground) throws IOException {
        var path = exchange.getRequestURI().getPath();
        var query = requireNonNullElse(exchange.getRequestURI().getQuery(), "");
        if (!isFromThePage(exchange)) {
            send(exchange, 403, "text/plain", "Open " + address() + " itself.");
        } else if (exchange.getRequestMethod().equals("POST") && path.startsWith("/do/") && playground != null) {
            playground.act(path.substring("/do/".length()), query);
            send(exchange, 200, "text/plain", "done");
        } else if (!exchange.getRequestMethod().equals("GET")) {
            send(exchange, 405, "text/plain", "This dashboard only watches. Start it with --playground for buttons.");
        } else if (path.equals("/state")) {
            var state = new State(watcher.picture(query), playground == null ? null : playground.status());
            send(exchange, 200, "application/json", JSON.writeValueAsString(state));
        } else {
            sendFile(exchange, path.equals("/") ? "index.html" : path.substring(1));
        }
    }

    private boolean isFromThePage(HttpExchange exchange) {
        var headers = exchange.getRequestHeaders();
        var host = requireNonNullElse(headers.getFirst("Host"), "");
        var origin = headers.getFirst("Origin");
        int port = server.getAddress().getPort();
        return List.of(Ports.address(port), "localhost:" + port).contains(host)
                && (origin == null || origin.equals("http://" + host));
    }

    private static void sendFile(HttpExchange exchange, String name) throws IOException {
        var file = name.matches("[\\w.]+\\.(html|css|js)")
                ? WebServer.class.getResource((name.startsWith("uPlot") ? UPLOT : "/dashboard/") + name)
                : null;
        if (file == null) {
            send(exchange, 404, "text/plain", "There is no such page.");
        } else {
            send(exchange, 200, requireNonNull(TYPES.get(name.replaceAll(".*\\.", ""))), IOUtils.toString(file, UTF_8));
        }
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        var headers = exchange.getResponseHeaders();
        headers.set("Content-Type", type + "; charset=utf-8");
        headers.set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Cache-Control", "no-store");
        var bytes = text.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
