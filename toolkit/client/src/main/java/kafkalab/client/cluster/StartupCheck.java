package kafkalab.client.cluster;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.SaslLogin;
import kafkalab.client.time.Await;
import org.apache.kafka.common.errors.TimeoutException;

/** Finds out, before any client starts, what would leave that client retrying in silence. */
public final class StartupCheck {
    /** Long, since a busy broker is silent too. Every other fault shows at once, as a refusal or a hang-up. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A person wants news sooner than a log does. */
    private static final int NOTICE_SECONDS = Terminal.isErrorOutput() ? 3 : 10;

    private StartupCheck() {}

    /** Returns the number of brokers, or throws the cause and its cure. */
    public static int run(ClientSettings settings) {
        SaslLogin.requireMechanism(settings);
        var timer = Executors.newSingleThreadScheduledExecutor();
        var unused = timer.schedule(
                () -> Terminal.notice("Still waiting for an answer from the cluster at " + settings + "."),
                NOTICE_SECONDS,
                TimeUnit.SECONDS);
        try {
            return countBrokers(settings);
        } catch (TimeoutException e) {
            throw new LabException(
                    "Something listens at " + settings + ", but has said nothing for " + PATIENCE.toSeconds() + " s.",
                    "If this is Kafka's port, the broker is frozen or overloaded. If not, name Kafka's.");
        } finally {
            timer.shutdownNow();
        }
    }

    private static int countBrokers(ClientSettings settings) {
        var bootstrap = BrokerAddress.firstOpen(BrokerAddress.parse(settings.address()))
                .orElseThrow(() -> new LabException(
                        "No broker answers at " + settings + ".",
                        "Start one with `./lab broker` or `docker compose up -d`, or name yours with"
                                + " --bootstrap-server."));
        Supplier<List<BrokerAddress>> ask = () -> BrokerProbe.brokers(settings, bootstrap, PATIENCE)
                .orElseThrow(() -> misunderstanding(settings, bootstrap));
        var advertised = new ArrayList<>(ask.get());
        // A broker that is starting, or has just woken from a pause, is not yet in its own list.
        if (advertised.isEmpty() && !Await.until(PATIENCE, () -> advertised.addAll(ask.get()))) {
            throw new LabException("The cluster at " + settings + " has no live broker.", "Wait until it has started.");
        }
        boolean justReached = advertised.stream().anyMatch(address -> address.isFor(bootstrap));
        if (!justReached && BrokerAddress.firstOpen(advertised).isEmpty()) {
            throw new LabException(
                    "The broker at %s answers, but sends clients on to %s, which cannot be reached."
                            .formatted(
                                    settings,
                                    advertised.stream()
                                            .map(BrokerAddress::toString)
                                            .collect(joining(", "))),
                    "Set the broker's advertised.listeners to an address that works from this machine.");
        }
        return advertised.size();
    }

    /** Something listens but hangs up on us. Tries the other side of TLS, with no login, to see why. */
    private static LabException misunderstanding(ClientSettings settings, InetSocketAddress address) {
        var protocol = settings.get("security.protocol").orElse("PLAINTEXT").toUpperCase(Locale.ROOT);
        boolean tls = protocol.endsWith("SSL");
        var other = ClientSettings.to(settings.address()).with("security.protocol", tls ? "PLAINTEXT" : "SSL");
        if (!answers(other, address)) {
            return new LabException(
                    "Something listens at " + settings + ", but does not answer a " + protocol + " client.",
                    "Check that this is Kafka's port. If it wants a login, set security.protocol (SASL_PLAINTEXT or\n"
                            + "SASL_SSL), sasl.mechanism and sasl.jaas.config in a file for --command-config.");
        } else if (tls) {
            return new LabException(
                    "The client speaks TLS (" + protocol + "), but the broker at " + settings + " speaks plaintext.",
                    "Set security.protocol=PLAINTEXT, or use the port of the broker's TLS listener.");
        }
        return new LabException(
                "The broker at " + settings + " speaks TLS, but the client speaks plaintext (" + protocol + ").",
                "Set security.protocol=SSL, or SASL_SSL with a login, in a file for --command-config.");
    }

    private static boolean answers(ClientSettings settings, InetSocketAddress address) {
        if (settings.get("security.protocol").orElseThrow().equals("PLAINTEXT")) {
            return BrokerProbe.brokers(settings, address, PATIENCE).isPresent();
        }
        try (var socket = (SSLSocket) SSLSocketFactory.getDefault().createSocket()) {
            socket.connect(address, (int) PATIENCE.toMillis());
            socket.setSoTimeout((int) PATIENCE.toMillis());
            socket.startHandshake();
            return true;
        } catch (IOException e) {
            return e.getCause() instanceof CertificateException; // Untrusted, but TLS.
        }
    }
}
