package kafkalab.workshop.dashboard;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import kafkalab.client.cluster.BrokerWatch;
import kafkalab.client.cluster.ClusterReader;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Looks at the topics that pages ask for. It does so on a thread of its own, so that a silent broker
 * holds up no page. It joins no group and changes nothing.
 */
final class Watcher implements AutoCloseable {
    private static final long PAUSE_MS = 150;
    /** A picture that is older is not passed off as the present. */
    private static final long CURRENT_MS = 3000;
    /** A browser lets a hidden tab ask only once a minute, so the last topic is watched for longer than that. */
    private static final long KEPT_MS = 90_000;

    /** {@code trouble} is empty if the picture is current. */
    record View(
            String broker,
            String trouble,
            Picture picture,
            List<LagHistory.Point> lags,
            List<History.Happening> happenings) {}

    /** What is kept about one topic. */
    private static final class Watch {
        final NewestRecords newest;
        final LagHistory lags = new LagHistory();
        volatile Picture picture;
        volatile long askedAt = now();

        Watch(ClientSettings settings, String topic) {
            newest = new NewestRecords(settings);
            picture = new Picture(0, List.of(), topic, "", List.of(), List.of());
        }

        boolean isCurrent() {
            return now() - picture.at() < CURRENT_MS;
        }
    }

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Map<String, Watch> watches = new ConcurrentHashMap<>();
    private final History history = new History();
    private final Labels labels = new Labels();
    private final ClientSettings settings;
    private final Admin admin;
    private final Snapshots looks;
    private volatile String lastAsked = "";
    private volatile String failure = "";

    Watcher(ClientSettings given) {
        settings = given.withDefaults(Map.of(
                "request.timeout.ms", "2500", "default.api.timeout.ms", "2500", "reconnect.backoff.max.ms", "300"));
        admin = settings.admin();
        looks = new Snapshots(new ClusterReader(admin));
        var unused = timer.scheduleWithFixedDelay(this::lookAtEach, 0, PAUSE_MS, TimeUnit.MILLISECONDS);
    }

    /** Answers within a second. The topic is "" until the page has chosen one. */
    View view(String topic, String group) {
        var watch = watches.computeIfAbsent(topic, first -> new Watch(settings, topic));
        watch.askedAt = now();
        lastAsked = topic;
        Await.until(Duration.ofSeconds(1), () -> watch.isCurrent() || !failure.isEmpty());
        var picture = watch.picture;
        return new View(settings.address(), trouble(picture), picture, watch.lags.of(group), history.happenings());
    }

    private String trouble(Picture picture) {
        long age = now() - picture.at();
        if (failure.isEmpty() && age < CURRENT_MS) {
            return "";
        }
        return (failure.isEmpty() ? "Waiting for a broker's answer." : failure)
                + (picture.at() == 0 ? "" : " This is how the cluster looked " + age / 1000 + " s ago.");
    }

    private void lookAtEach() {
        watches.forEach((topic, watch) -> {
            long unasked = now() - watch.askedAt;
            try {
                if (unasked > KEPT_MS) {
                    watches.remove(topic);
                    watch.newest.close();
                } else if (unasked < CURRENT_MS || topic.equals(lastAsked)) {
                    look(topic, watch);
                    failure = "";
                }
            } catch (RuntimeException e) { // Whatever it is, the page must hear of it, and the timer go on.
                failure = BrokerWatch.isReachable(settings)
                        ? "No answer: " + e.getMessage()
                        : "The broker is away. Waiting for it.";
            }
        });
        if (watches.isEmpty()) {
            history.pause();
        }
    }

    private void look(String topic, Watch watch) {
        long at = now();
        var topics = Await.result(admin.listTopics().names()).stream().sorted().toList(); // It throws in an outage.
        var look = looks.next(topic);
        if (look.topic().failure().orElse(null) instanceof TimeoutException silence) {
            throw silence; // The last picture, with its age, says more than one without partitions.
        }
        history.update(look.groups(), labels);
        watch.newest.update(look.topic());
        watch.picture = Pictures.of(at, topics, look, watch.newest, labels);
        watch.lags.add(watch.picture);
    }

    /** The wall clock, which the page shares, and which runs on while a laptop sleeps. */
    private static long now() {
        return System.currentTimeMillis();
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        timer.execute(() -> watches.values().forEach(watch -> watch.newest.close())); // On the consumers' thread.
        timer.shutdown();
    }
}
