package kafkalab.client.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import kafkalab.client.cli.LabException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.utils.Utils;

/** One broker's host and port. */
record BrokerAddress(String host, int port) {
    /** What Kafka's clients allow. A closed port refuses at once, so only silence takes this long. */
    private static final int CONNECT_TIMEOUT_MS = 10_000;

    static List<BrokerAddress> parse(String list) {
        var addresses = new ArrayList<BrokerAddress>();
        for (var item : list.strip().split("\\s*,\\s*", -1)) {
            var host = Utils.getHost(item);
            if (host == null || host.isEmpty() || !item.matches(".*:\\d{1,5}") || Utils.getPort(item) > 65535) {
                throw LabException.usage(
                        "'" + item + "' is not a broker's address.", "Write it as HOST:PORT, such as 127.0.0.1:9092.");
            }
            addresses.add(new BrokerAddress(host, Utils.getPort(item)));
        }
        return addresses;
    }

    /** Tries them all at once, and returns the first that accepts a connection, as its name resolved. */
    static Optional<InetSocketAddress> firstOpen(List<BrokerAddress> addresses) {
        var attempts = Executors.newCachedThreadPool();
        try {
            var connects = addresses.stream()
                    .<Callable<InetSocketAddress>>map(address -> address::connect)
                    .toList();
            return Optional.of(attempts.invokeAny(connects, 3L * CONNECT_TIMEOUT_MS, TimeUnit.MILLISECONDS));
        } catch (ExecutionException | TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            attempts.shutdownNow();
        }
    }

    /** A name such as localhost can stand for several addresses. Kafka's clients try each, and so does this. */
    private InetSocketAddress connect() throws IOException {
        IOException refusal = new UnknownHostException(host);
        for (var ip : InetAddress.getAllByName(host)) {
            var target = new InetSocketAddress(InetAddress.getByAddress(host, ip.getAddress()), port);
            try (var socket = new Socket(Proxy.NO_PROXY)) {
                socket.connect(target, CONNECT_TIMEOUT_MS);
                return target;
            } catch (IOException e) {
                refusal = e;
            }
        }
        throw refusal;
    }

    boolean isFor(InetSocketAddress resolved) {
        return host.equals(resolved.getHostString()) && port == resolved.getPort();
    }

    @Override
    public String toString() {
        return Utils.formatAddress(host, port);
    }
}
