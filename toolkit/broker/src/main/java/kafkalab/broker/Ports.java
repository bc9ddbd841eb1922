package kafkalab.broker;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import kafkalab.client.cli.LabException;

/** Ports on the loopback address, the only one that the lab listens on. */
public final class Ports {
    /** Not "localhost", which some clients resolve to IPv6. */
    public static final String LOOPBACK = "127.0.0.1";

    /** Below the ports that a system gives to outgoing connections: from 32768 on Linux, from 49152 elsewhere. */
    private static final int FIRST = 20_000;

    private static final int END = 30_000;
    private static final int TRIES = 200;

    /**
     * A TCP port is let go between our choice and the server's start, and while a broker restarts. So
     * we hold the UDP port of the same number, which keeps every lab process off it until we end.
     */
    private static final List<DatagramSocket> reserved = new ArrayList<>();

    private Ports() {}

    public static String address(int port) {
        return LOOPBACK + ":" + port;
    }

    /** A free port, which is this process's from now on. */
    public static int free() {
        return freeInARow(1);
    }

    /** The first of several such ports in a row. */
    public static synchronized int freeInARow(int count) {
        for (int attempt = 1; ; attempt++) {
            int first = ThreadLocalRandom.current().nextInt(FIRST, END - count);
            try {
                for (int port = first; port < first + count; port++) {
                    reserved.add(new DatagramSocket(new InetSocketAddress(LOOPBACK, port)));
                    bindAndRelease(LOOPBACK, port);
                }
                return first;
            } catch (IOException e) {
                if (attempt == TRIES) {
                    throw new LabException(
                            "Cannot listen on " + LOOPBACK + ": " + e.getMessage(), "Check your firewall.");
                }
            }
        }
    }

    public static void requireFree(String host, int port) {
        try {
            bindAndRelease(host, port);
        } catch (IOException e) {
            throw new LabException(
                    "Port " + port + " is in use, or not allowed (" + e.getMessage() + ").",
                    "If a broker is running there, use it or stop it. Otherwise choose another port with --port.");
        }
    }

    /** Keeps {@link #free} off a port that the user chose, until its server has started. */
    static synchronized void reserve(int port) {
        try {
            reserved.add(new DatagramSocket(new InetSocketAddress(LOOPBACK, port)));
        } catch (IOException alreadyReserved) {
            // That keeps free() off it just as well.
        }
    }

    private static void bindAndRelease(String host, int port) throws IOException {
        new ServerSocket(port, 1, InetAddress.getByName(host)).close();
    }
}
