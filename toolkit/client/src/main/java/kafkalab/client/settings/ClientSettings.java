package kafkalab.client.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigDef;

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

    /**
     * An Admin client that gives up after about 20 seconds instead of a minute.
     *
     * <p>A call must outlast a request. The client drops a broker that accepts its connection and then says nothing
     * only if a call is still waiting after request.timeout.ms. Until then, that broker counts as the least loaded.
     */
    public Admin admin() {
        long request = millis("request.timeout.ms", 15_000);
        long call = millis("default.api.timeout.ms", Math.min(request * 5 / 4, Integer.MAX_VALUE));
        return Admin.create(withDefaults(Map.of("enable.metrics.push", "false", "metric.reporters", ""))
                .with("request.timeout.ms", Math.min(request, call * 4 / 5))
                .with("default.api.timeout.ms", call)
                .properties());
    }

    private long millis(String name, long otherwise) {
        return get(name)
                .map(value -> ((Number) ConfigDef.parseType(name, value, ConfigDef.Type.INT)).longValue())
                .orElse(otherwise);
    }

    @Override
    public String toString() {
        return address();
    }
}
