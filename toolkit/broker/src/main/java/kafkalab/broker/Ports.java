package kafkalab.broker;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.client.LabException;

/** Ports on the loopback address, the only one that the lab listens on. */
public final class Ports {
    /** Not "localhost", which some clients resolve to IPv6. */
    public static final String LOOPBACK = "127.0.0.1";

    private static final Set<Integer> handedOut = ConcurrentHashMap.newKeySet();

    private Ports() {}

    public static String address(int port) {
        return LOOPBACK + ":" + port;
    }

    /** A free port that this process has not been given before. */
    public static int free() {
        try {
            int port;
            do {
                port = bindAndRelease(LOOPBACK, 0);
            } while (!handedOut.add(port));
            return port;
        } catch (IOException e) {
            throw new LabException("Cannot listen on " + LOOPBACK + ": " + e.getMessage(), "Check your firewall.");
        }
    }

    public static void requireFree(String host, int port) {
        try {
            handedOut.add(bindAndRelease(host, port));
        } catch (IOException e) {
            throw new LabException(
                    "Port " + port + " is in use, or not allowed (" + e.getMessage() + ").",
                    "If a broker is running there, use it or stop it. Otherwise choose another port with --port.");
        }
    }

    private static int bindAndRelease(String host, int port) throws IOException {
        try (var socket = new ServerSocket(port, 1, InetAddress.getByName(host))) {
            return socket.getLocalPort();
        }
    }
}
