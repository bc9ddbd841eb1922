package kafkalab.client.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;

/** Where a cluster is and how to talk to it. It may hold secrets, so it prints only its address. */
public final class ClientSettings {
    public static final String DEFAULT_ADDRESS = "127.0.0.1:9092";

    private final Map<String, String> settings;
    private final List<String> flags;

    public ClientSettings(Map<String, String> settings) {
        this(settings, List.of());
    }

    /** {@code flags} are those that, beside the address, let a pasted command in. */
    ClientSettings(Map<String, String> settings, List<String> flags) {
        this.flags = flags;
        this.settings = new TreeMap<>(settings);
        this.settings.putIfAbsent("bootstrap.servers", DEFAULT_ADDRESS);
    }

    public static ClientSettings to(String address) {
        return new ClientSettings(Map.of("bootstrap.servers", address));
    }

    public String address() {
        return settings.getOrDefault("bootstrap.servers", DEFAULT_ADDRESS);
    }

    List<String> flags() {
        return flags;
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(settings.get(name));
    }

    public ClientSettings with(String name, Object value) {
        return with(Map.of(name, value.toString()));
    }

    public ClientSettings with(Map<String, String> overrides) {
        var merged = new TreeMap<>(settings);
        merged.putAll(overrides);
        return new ClientSettings(merged, flags);
    }

    /** Adds the settings that are not set yet. */
    public ClientSettings withDefaults(Map<String, String> defaults) {
        return new ClientSettings(defaults, flags).with(settings);
    }

    public ClientSettings without(String... names) {
        var rest = new TreeMap<>(settings);
        List.of(names).forEach(rest::remove);
        return new ClientSettings(rest, flags);
    }

    /** A copy of the settings, as Kafka's clients and the examples take them. */
    public Properties properties() {
        var properties = new Properties();
        properties.putAll(settings);
        return properties;
    }

    /** An Admin client that gives up after 15 seconds instead of a minute. */
    public Admin admin() {
        var timeout = get("request.timeout.ms").orElse("15000");
        return Admin.create(withDefaults(Map.of(
                        "request.timeout.ms",
                        timeout,
                        "default.api.timeout.ms",
                        timeout,
                        "enable.metrics.push",
                        "false",
                        "metric.reporters",
                        ""))
                .properties());
    }

    @Override
    public String toString() {
        return address();
    }
}
