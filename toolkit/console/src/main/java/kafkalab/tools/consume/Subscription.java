package kafkalab.tools.consume;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.TopicBounds;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.PasteCommand;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Which partitions are read: through a group if one is named, and else by assign(). */
final class Subscription implements ConsumerRebalanceListener, AutoCloseable {
    final Positions positions;
    final EndDetector ending;

    private final ConsumeCommand options;
    private final ClientSettings settings;
    private final KafkaConsumer<?, ?> consumer;
    private final Optional<String> group;
    private final RequestedPartitions catalog;
    private final StallNotices holdups;
    private final Commits commits;
    private Set<TopicPartition> known = Set.of();
    private boolean ready;
    private boolean closed;
    private long nextLook;

    Subscription(ConsumeCommand options, ClientSettings settings, KafkaConsumer<?, ?> consumer) {
        this.options = options;
        this.settings = settings;
        this.consumer = consumer;
        group = settings.get("group.id");
        catalog = new RequestedPartitions(options, settings, consumer);
        positions = new Positions(options, settings, consumer, catalog);
        holdups = new StallNotices(settings, catalog, positions);
        ending = new EndDetector(options, settings, consumer, catalog, positions, holdups);
        commits = new Commits(settings, consumer, catalog, positions);
    }

    /** Waits for the topic if need be. Returns false if it was stopped first. */
    boolean start(BooleanSupplier stopping) {
        var atStart = catalog.load();
        if (atStart.isEmpty() && !topicExists() && !awaitTopic(stopping)) {
            return false;
        }
        if (options.partition != null && catalog.load().isEmpty()) {
            TopicBounds.of(settings, requireNonNull(options.topic)).requirePartition(options.partition);
        }
        known = catalog.partitions();
        positions.setOld(options.start().matches("\\d+") ? known : atStart); // A number counts in a new topic too.
        ending.begin(atStart);
        nextLook = Await.now() + lookInterval();

        if (group.isEmpty()) {
            assignAll();
        } else if (options.include != null) {
            consumer.subscribe(options.include, this);
        } else {
            consumer.subscribe(List.of(requireNonNull(options.topic)), this);
        }
        return true;
    }

    private boolean topicExists() {
        return options.partition == null
                ? !catalog.load().isEmpty()
                : !consumer.partitionsFor(options.topic).isEmpty();
    }

    private boolean awaitTopic(BooleanSupplier stopping) {
        var absence = NoOutputNotices.absence(settings, options);
        var failure = new LabException(
                absence,
                "Reading does not create a topic. To see those there are:\n  "
                        + PasteCommand.of(settings, "topics", "--list"));
        if (options.exitAtEnd) {
            throw failure;
        }
        Terminal.notice(absence + " Waiting for it to be created.");
        var patience =
                options.timeoutMs < 0 ? Duration.ofDays(36_500) : Duration.ofMillis(Math.max(1, options.timeoutMs));
        if (!Await.until(patience, () -> stopping.getAsBoolean() || topicExists())) {
            throw failure;
        }
        return !stopping.getAsBoolean();
    }

    private void assignAll() {
        var added = new HashSet<>(known);
        added.removeAll(consumer.assignment());
        if (!added.isEmpty()) {
            var all = new HashSet<>(consumer.assignment());
            all.addAll(added);
            consumer.assign(all);
            onPartitionsAssigned(added);
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        positions.add(partitions);
        holdups.report(consumer.assignment());
        ready = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        ready = !partitions.containsAll(consumer.assignment());
        if (closed) {
            return;
        }
        noticeDeletions(); // A commit for a deleted topic is retried, and could land in its successor.
        commits.sendAndWait()
                .ifPresent(e -> Terminal.notice(
                        "A commit failed, so another member may print some records again: " + e.getMessage()));
        positions.remove(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        ready = false;
        positions.remove(partitions);
    }

    /** Commits, and now and then looks for partitions that have come, gone or come back. */
    void maintain(boolean idle) {
        commits.sendIfDue();
        long began = Await.now();
        if (began < nextLook) {
            return;
        }
        noticeDeletions();
        ending.failIfAllIsLost();
        positions.placeWaiting();
        if (group.isEmpty() && !options.exitAtEnd) {
            assignAll();
        }
        if (idle) {
            ending.lookForShrinkage();
        }
        holdups.report(consumer.assignment());
        // Questions that go unanswered must leave time for the partitions that work.
        nextLook = Await.now() + Math.max(lookInterval(), Await.now() - began);
    }

    /** For a pattern, a look lists every topic of the cluster. */
    private long lookInterval() {
        return options.include == null ? 500 : 5000;
    }

    private void noticeDeletions() {
        catalog.refresh();
        var deleted = new HashSet<>(known);
        known = catalog.partitions();
        deleted.removeAll(known);
        if (!deleted.isEmpty()) {
            ending.deleted(deleted);
            positions.forget(deleted);
            deleted.stream()
                    .map(TopicPartition::topic)
                    .distinct()
                    .forEach(topic -> Terminal.notice("Topic " + topic + " was deleted."
                            + (options.exitAtEnd ? "" : " If it is made anew, it is read from its beginning.")));
        }
    }

    boolean isReady() {
        return ready;
    }

    @Override
    public void close() {
        closed = true;
        commits.sendAndWait().ifPresent(e -> {
            throw new LabException(
                    "The last commit failed: " + e.getMessage(), "The next run will print some records again.");
        });
    }
}
