package kafkalab.client.settings;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;

/** Recognises settings that were written for librdkafka or kafka-python, and gives the Java client's lines. */
final class OtherClientsSettings {
    /** From another client's name to Java's. Names that differ only by '_' for '.' need no entry. */
    private static final Map<String, String> NAMES = table("""
            metadata.broker.list                bootstrap.servers
            sasl.mechanisms                     sasl.mechanism
            sasl.username                       sasl.jaas.config
            sasl.password                       sasl.jaas.config
            sasl.oauthbearer.client.id          sasl.oauthbearer.client.credentials.client.id
            sasl.oauthbearer.client.secret      sasl.oauthbearer.client.credentials.client.secret
            sasl.oauthbearer.method             sasl.login.callback.handler.class
            ssl.ca.location                     ssl.truststore.location
            ssl.ca.pem                          ssl.truststore.certificates
            ssl.certificate.location            ssl.keystore.location
            ssl.key.location                    ssl.keystore.location
            ssl.certificate.pem                 ssl.keystore.certificate.chain
            ssl.key.pem                         ssl.keystore.key
            compression.codec                   compression.type
            fetch.message.max.bytes             max.partition.fetch.bytes
            fetch.wait.max.ms                   fetch.max.wait.ms
            max.in.flight                       max.in.flight.requests.per.connection
            message.max.bytes                   max.request.size
            message.send.max.retries            retries
            message.timeout.ms                  delivery.timeout.ms
            queue.buffering.max.ms              linger.ms
            request.required.acks               acks
            socket.receive.buffer.bytes         receive.buffer.bytes
            socket.send.buffer.bytes            send.buffer.bytes
            topic.metadata.refresh.interval.ms  metadata.max.age.ms
            sasl_plain_username                 sasl.jaas.config
            sasl_plain_password                 sasl.jaas.config
            ssl_cafile                          ssl.truststore.location
            ssl_certfile                        ssl.keystore.location
            ssl_keyfile                         ssl.keystore.location
            ssl_password                        ssl.key.password
            ssl_check_hostname                  ssl.endpoint.identification.algorithm
            """);

    /** From Java's name and another client's value to Java's value. */
    private static final Map<String, String> VALUES = table("""
            auto.offset.reset/smallest                        earliest
            auto.offset.reset/beginning                       earliest
            auto.offset.reset/largest                         latest
            auto.offset.reset/end                             latest
            auto.offset.reset/error                           none
            partition.assignment.strategy/range               org.apache.kafka.clients.consumer.RangeAssignor
            partition.assignment.strategy/roundrobin          org.apache.kafka.clients.consumer.RoundRobinAssignor
            partition.assignment.strategy/cooperative-sticky  \
                    org.apache.kafka.clients.consumer.CooperativeStickyAssignor
            ssl.endpoint.identification.algorithm/true        https
            ssl.endpoint.identification.algorithm/false
            ssl.endpoint.identification.algorithm/none
            sasl.login.callback.handler.class/oidc            \
                    org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler
            """);

    private static final Set<String> WITHOUT_COUNTERPART = Set.of(
            "debug",
            "api.version.request",
            "api.version.fallback.ms",
            "broker.version.fallback",
            "broker.address.family",
            "enable.auto.offset.store",
            "enable.partition.eof",
            "enable.ssl.certificate.verification",
            "queued.min.messages",
            "socket.keepalive.enable",
            "statistics.interval.ms",
            "api_version",
            "consumer_timeout_ms",
            "ssl_context",
            "key_deserializer",
            "value_deserializer",
            "key_serializer",
            "value_serializer");

    private final Map<String, String> settings;
    private final Set<String> toReplace = new TreeSet<>();
    private final Map<String, String> javaLines = new LinkedHashMap<>();

    private OtherClientsSettings(Map<String, String> settings) {
        this.settings = new TreeMap<>(settings);
    }

    /** Throws one message for all such settings. A file that has the Java lines as well may serve both clients. */
    static void refuse(Map<String, String> settings, String source) {
        var spelling = new OtherClientsSettings(settings);
        spelling.settings.forEach(spelling::translate);
        if (!spelling.toReplace.isEmpty()) {
            throw spelling.explain(source);
        }
    }

    static boolean has(String name) {
        return NAMES.containsKey(name) || WITHOUT_COUNTERPART.contains(name);
    }

    private void translate(String name, String written) {
        var javaName = javaName(name).orElse("");
        var value = plain(written);
        var javaValue = Stream.of(value.split(",", -1))
                .map(word -> VALUES.getOrDefault(javaName + "/" + word, word))
                .collect(joining(","));
        boolean fine = javaName.equals(name) ? javaValue.equals(value) : settings.containsKey(javaName);
        if (javaName.isEmpty() || fine) {
            return;
        }
        toReplace.add(unquoted(name));
        if (javaName.matches("ssl\\.(trust|key)store\\..*") && !javaName.equals(unquoted(name))) {
            javaLines.put(javaName.replaceAll("store\\..*", "store.type"), "PEM");
        }
        javaLines.put(javaName, shown(javaName, javaValue));
    }

    private static Optional<String> javaName(String written) {
        var name = unquoted(written);
        return Optional.of(NAMES.getOrDefault(name, name.replace('_', '.')))
                .filter(javaName -> !WITHOUT_COUNTERPART.contains(name) && SettingNames.isKnown(javaName));
    }

    /** A value is shown only if it can be no secret, nor the rest of a line of code that may hold one. */
    private String shown(String javaName, String value) {
        if (javaName.equals("sasl.jaas.config")) {
            return SaslLogin.jaasConfig(mechanism());
        } else if (javaName.equals("ssl.keystore.location")) {
            return "ONE_FILE_WITH_THE_PKCS8_KEY_AND_THE_CERTIFICATE";
        }
        boolean secret =
                javaName.matches(".*(password|passphrase|secret|client\\.credentials.*|\\.key|certificates|chain)");
        boolean simple = value.matches(javaName.endsWith(".location") ? "(\\w:)?[\\p{L}\\w./ -]*" : "[\\p{L}\\w.:/,-]*")
                && !value.matches("(?i).*(password|secret)\\b.*:.*");
        return simple && !secret ? value : "...";
    }

    private String mechanism() {
        return settings.entrySet().stream()
                .filter(setting -> javaName(setting.getKey()).equals(Optional.of("sasl.mechanism")))
                .map(setting -> plain(setting.getValue()).toUpperCase(Locale.ROOT))
                .findFirst()
                .orElse("");
    }

    private LabException explain(String source) {
        if (javaLines.containsKey("sasl.jaas.config") && mechanism().isEmpty()) {
            javaLines.put("sasl.mechanism", "PLAIN");
        }
        var whose = new ArrayList<String>();
        if (toReplace.stream().anyMatch(name -> !name.contains("_"))) {
            whose.add("librdkafka (kcat, confluent-kafka)");
        }
        if (toReplace.stream().anyMatch(name -> name.contains("_"))) {
            whose.add("kafka-python");
        }
        var cure = new ArrayList<>(List.of(Terminal.wrap("Replace " + String.join(", ", toReplace) + " with:", "")));
        javaLines.forEach((name, value) -> cure.add("  " + name + "=" + value));
        var useless = settings.keySet().stream()
                .map(OtherClientsSettings::unquoted)
                .filter(WITHOUT_COUNTERPART::contains)
                .collect(joining(", "));
        if (!useless.isEmpty()) {
            cure.add(Terminal.wrap("Leave out what the Java client does not take: " + useless + ".", ""));
        }
        return new LabException(
                Terminal.wrap(
                        source + " has the spelling of " + String.join(" and ", whose)
                                + ", and the lab uses Kafka's Java client.",
                        ""),
                String.join("\n", cure));
    }

    /** A name may have been pasted from a Python dict. */
    private static String unquoted(String name) {
        return name.replaceAll("^['\"]|['\"]$", "");
    }

    /** Without Python's quotes, brackets and last comma. */
    private static String plain(String value) {
        var bare = value.strip().replaceAll("['\"\\[\\]]|,$", "").replaceAll(",\\s+", ",");
        return bare.matches("True|False") ? bare.toLowerCase(Locale.ROOT) : bare;
    }

    private static Map<String, String> table(String text) {
        var table = new TreeMap<String, String>();
        text.lines().map(line -> (line + " ").split(" +", -1)).forEach(words -> table.put(words[0], words[1]));
        return table;
    }
}
