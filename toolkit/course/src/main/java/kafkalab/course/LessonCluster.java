package kafkalab.course;

import java.util.Map;
import java.util.function.Supplier;
import kafkalab.broker.Cluster;
import kafkalab.broker.Tuning;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.settings.ClientSettings;
import org.jspecify.annotations.Nullable;

/** The cluster that a lesson runs on: the user's own, or a private one that starts when first needed. */
public final class LessonCluster {
    private final Supplier<ClientSettings> opener;
    private final boolean isPrivate;
    private final Map<String, String> userSettings;
    private @Nullable ClientSettings clientSettings;

    private LessonCluster(Supplier<ClientSettings> opener, boolean isPrivate, Map<String, String> userSettings) {
        this.opener = opener;
        this.isPrivate = isPrivate;
        this.userSettings = userSettings;
    }

    /** The user's cluster if the settings name one. */
    public static LessonCluster of(Map<String, String> settings) {
        if (settings.containsKey("bootstrap.servers")) {
            return on(new ClientSettings(settings), false);
        }
        // Nothing closes this cluster: deleting its files at exit is quicker than an orderly shutdown.
        return new LessonCluster(() -> Cluster.throwaway(1, Tuning::quick).clientSettings(), true, settings);
    }

    /** A cluster that is already running. It is private if it is tuned by the lab and will be thrown away. */
    public static LessonCluster on(ClientSettings running, boolean isPrivate) {
        StartupCheck.run(running);
        return new LessonCluster(() -> running, isPrivate, Map.of());
    }

    public boolean isPrivate() {
        return isPrivate;
    }

    public ClientSettings clientSettings() {
        if (clientSettings == null) {
            clientSettings = opener.get().with(userSettings);
            if (!userSettings.isEmpty()) {
                StartupCheck.run(clientSettings);
            }
        }
        return clientSettings;
    }

    public String description() {
        return isPrivate
                ? "Broker: a private Apache Kafka inside this process, deleted afterwards."
                : "Broker: " + clientSettings() + ". Steps make topics and groups named lab-..., and remove them"
                        + " afterwards. They can take longer here: a stock broker holds a new classic group back for"
                        + " 3 s, allows no session under 6 s, and under the consumer protocol sets heartbeats 5 s apart"
                        + " and sessions to 45 s.";
    }
}
