package kafkalab.client.cluster;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.MissingClass;
import kafkalab.client.settings.ClientSettings;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.ChannelBuilder;
import org.apache.kafka.common.network.NetworkSend;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;

/**
 * Asks one broker, once, which brokers there are. It uses the network layer beneath Kafka's clients,
 * because the clients themselves retry in silence and never reveal an address they cannot reach.
 */
final class BrokerProbe {
    /** The newest version that every broker a 4.x client supports can answer. */
    private static final short METADATA_VERSION = 7;

    /** A TLS alert, read as a plaintext answer, announces 350 MB. This keeps that from being allocated. */
    private static final int LARGEST_ANSWER = 1 << 20;

    private static final String NODE = "0";

    private BrokerProbe() {}

    /**
     * The advertised addresses, or empty if the other side hangs up.
     *
     * @throws TimeoutException if it stays silent
     * @throws AuthenticationException if the TLS handshake or the login fails
     */
    static Optional<List<BrokerAddress>> brokers(
            ClientSettings settings, InetSocketAddress address, Duration patience) {
        var log = new LogContext();
        var request = new MetadataRequest.Builder(List.of(), false).build(METADATA_VERSION);
        var header = new RequestHeader(ApiKeys.METADATA, METADATA_VERSION, "lab-check", 1);
        try (var metrics = new Metrics();
                var selector = new Selector(
                        LARGEST_ANSWER,
                        -1,
                        metrics,
                        Time.SYSTEM,
                        "probe",
                        Map.of(),
                        false,
                        security(settings, log),
                        log)) {
            selector.connect(NODE, address, -1, -1);
            var deadline = Time.SYSTEM.timer(patience);
            boolean asked = false;
            for (; deadline.notExpired(); deadline.update()) {
                if (!asked
                        && selector.isChannelReady(NODE)
                        && selector.channel(NODE).isConnected()) {
                    selector.send(new NetworkSend(NODE, request.toSend(header)));
                    asked = true;
                }
                selector.poll(deadline.remainingMs());
                for (var answer : selector.completedReceives()) {
                    var metadata = (MetadataResponse) AbstractResponse.parseResponse(answer.payload(), header);
                    return Optional.of(metadata.brokers().stream()
                            .map(node -> new BrokerAddress(node.host(), node.port()))
                            .toList());
                }
                var closed = selector.disconnected().get(NODE);
                if (closed != null && closed.exception() != null) {
                    throw closed.exception();
                } else if (closed != null) {
                    return Optional.empty();
                }
            }
            throw new TimeoutException("nothing came in " + patience.toSeconds() + " s.");
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static ChannelBuilder security(ClientSettings settings, LogContext log) {
        var config = new AdminClientConfig(settings.properties());
        try {
            return ClientUtils.createChannelBuilder(config, Time.SYSTEM, log);
        } catch (KafkaException | IllegalArgumentException e) {
            var missing = MissingClass.behind(e);
            if (missing.isPresent()) {
                throw missing.get();
            }
            // The JAAS parser quotes the word it stumbled on, which can be the password.
            boolean login = ExceptionUtils.getStackTrace(e).contains("JaasContext");
            throw login
                    ? new LabException(
                            "sasl.jaas.config is missing or cannot be read.",
                            "Write it on one line, with straight quotes and the last semicolon:\n  sasl.jaas.config="
                                    + "org.apache.kafka.common.security.plain.PlainLoginModule required"
                                    + " username=\"KEY\" password=\"SECRET\";")
                    : new LabException(
                            "The security settings cannot be used. " + ExceptionUtils.getRootCauseMessage(e),
                            "Check the ssl.* and sasl.* settings, and the files that they name.");
        }
    }
}
