package kafkalab.course;

import java.util.Map;
import java.util.function.Supplier;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.client.Connection;
import kafkalab.client.StartupCheck;
import org.jspecify.annotations.Nullable;

/** The cluster that a lesson runs on: the user's own, or a private one that starts when first needed. */
public final class Venue {
    private final Supplier<Connection> opener;
    private final boolean isPrivate;
    private final Map<String, String> userSettings;
    private @Nullable Connection connection;

    private Venue(Supplier<Connection> opener, boolean isPrivate, Map<String, String> userSettings) {
        this.opener = opener;
        this.isPrivate = isPrivate;
        this.userSettings = userSettings;
    }

    /** The user's cluster if the settings name one. */
    public static Venue of(Map<String, String> settings) {
        if (settings.containsKey("bootstrap.servers")) {
            return on(new Connection(settings), false);
        }
        // Nothing closes this cluster: deleting its files at exit is quicker than an orderly shutdown.
        return new Venue(() -> Cluster.throwaway(1, Tuning::quick).connection(), true, settings);
    }

    /** A cluster that is already running. It is private if it is tuned by the lab and will be thrown away. */
    public static Venue on(Connection running, boolean isPrivate) {
        StartupCheck.run(running);
        return new Venue(() -> running, isPrivate, Map.of());
    }

    public boolean isPrivate() {
        return isPrivate;
    }

    public Connection connection() {
        if (connection == null) {
            connection = opener.get().with(userSettings);
            if (!userSettings.isEmpty()) {
                StartupCheck.run(connection);
            }
        }
        return connection;
    }

    String description() {
        return isPrivate
                ? "Broker: a private Apache Kafka inside this process, deleted afterwards."
                : "Broker: " + connection() + ". Steps make topics and groups named lab-..., and remove them"
                        + " afterwards. They can take longer here: a stock broker holds a new classic group back for"
                        + " 3 s, allows no session under 6 s, and under the consumer protocol sets heartbeats 5 s apart"
                        + " and sessions to 45 s.";
    }
}
