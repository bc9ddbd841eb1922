package kafkalab.console.consume;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import kafkalab.client.Await;
import kafkalab.client.BrokerWatch;
import kafkalab.client.Connection;
import kafkalab.client.LabException;
import kafkalab.client.PasteCommand;
import kafkalab.client.Terminal;
import kafkalab.course.command.Bounds;
import kafkalab.course.command.GroupWatch;
import kafkalab.course.view.Timeline;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.internals.Topic;

/** Which partitions are read, from where, and what is committed: through a group if one is named, and else by assign(). */
final class Subscription implements ConsumerRebalanceListener, AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final long RESCAN_MS = 5000;

    private final ConsumeCommand options;
    private final Connection settings;
    private final KafkaConsumer<?, ?> consumer;
    private final Optional<String> group;
    private final GroupWatch watch;
    private final long upkeepInterval;
    private boolean commits;
    private Set<TopicPartition> atStart = Set.of();

    private boolean ready;
    private boolean explained;
    private long lastUpkeep = Timeline.now();

    Subscription(ConsumeCommand options, Connection settings, KafkaConsumer<?, ?> consumer) {
        this.options = options;
        this.settings = settings;
        this.consumer = consumer;
        group = settings.get("group.id");
        watch = new GroupWatch(settings, () -> group, true);
        commits = group.isPresent()
                && Boolean.parseBoolean(settings.get("enable.auto.commit").orElse("true"));
        upkeepInterval = commits
                ? Long.parseLong(
                        settings.get("auto.commit.interval.ms").orElse("5000").strip())
                : RESCAN_MS;
    }

    /** Waits for the topic if need be. Returns false if it was stopped first. */
    boolean start(BooleanSupplier stopping) {
        atStart = existing();
        if (atStart.isEmpty() && !awaitTopic(stopping)) {
            return false;
        }

        if (options.partition != null) {
            assignOne(new TopicPartition(requireNonNull(options.topic), options.partition));
        } else if (group.isEmpty()) {
            assignAll(atStart.isEmpty() ? existing() : atStart);
        } else if (options.include != null) {
            consumer.subscribe(options.include, this);
        } else {
            consumer.subscribe(List.of(requireNonNull(options.topic)), this);
        }
        return true;
    }

    private Set<TopicPartition> existing() {
        var include = options.include;
        boolean hideInternal =
                Boolean.parseBoolean(settings.get("exclude.internal.topics").orElse("true"));
        var found = include == null
                ? consumer.partitionsFor(options.topic).stream()
                : consumer.listTopics().values().stream()
                        .flatMap(List::stream)
                        .filter(info -> include.matcher(info.topic()).matches()
                                && !(hideInternal && Topic.isInternal(info.topic())));
        return found.map(info -> new TopicPartition(info.topic(), info.partition()))
                .collect(toSet());
    }

    private boolean awaitTopic(BooleanSupplier stopping) {
        var absence = Silence.absence(settings, options);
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
        if (!Await.until(patience, () -> stopping.getAsBoolean() || !existing().isEmpty())) {
            throw failure;
        }
        return !stopping.getAsBoolean();
    }

    private void assignOne(TopicPartition partition) {
        var start = options.start();
        var one = List.of(partition);
        if (!existing().contains(partition)) {
            Bounds.of(settings, partition.topic()).requirePartition(partition.partition());
        }
        consumer.assign(one);
        if (start.matches("\\d+")) {
            Bounds.of(settings, partition.topic()).requireOffset(partition.partition(), Long.parseLong(start));
            consumer.seek(partition, Long.parseLong(start));
        } else if (start.equals("earliest") || atStart.isEmpty()) {
            consumer.seekToBeginning(one);
        } else {
            consumer.seekToEnd(one);
        }
        Silence.explain(consumer, one, Set.of(), options, settings);
        ready = true;
    }

    private void assignAll(Set<TopicPartition> partitions) {
        var added = new HashSet<>(partitions);
        added.removeAll(consumer.assignment());
        if (!added.isEmpty()) {
            consumer.assign(partitions);
            onPartitionsAssigned(added);
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        var committed = new HashSet<TopicPartition>();
        if (group.isPresent()) {
            consumer.committed(Set.copyOf(partitions)).forEach((partition, commit) -> {
                if (commit != null) {
                    committed.add(partition);
                }
            });
        }
        // All that is in a partition made after we started is new, even if we notice it late.
        partitions.stream()
                .filter(partition -> !atStart.contains(partition) && !committed.contains(partition))
                .forEach(partition -> consumer.seekToBeginning(List.of(partition)));
        if (!explained && !partitions.isEmpty()) {
            explained = true;
            Silence.explain(consumer, partitions, committed, options, settings);
        }
        ready = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        ready = !partitions.containsAll(consumer.assignment());
        commit().ifPresent(e ->
                Terminal.notice("A commit failed, so another member may print some records again: " + e.getMessage()));
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        ready = false;
    }

    private Optional<KafkaException> commit() {
        try {
            if (commits) {
                consumer.commitSync(PATIENCE);
            }
            return Optional.empty();
        } catch (KafkaException e) {
            return Optional.of(e);
        }
    }

    /** Every few seconds: commits, or without a group looks for new partitions. */
    void maintain() {
        if (Timeline.now() - lastUpkeep < upkeepInterval) {
            return;
        }
        lastUpkeep = Timeline.now();
        if (commits) {
            consumer.commitAsync();
        } else if (group.isEmpty()
                && options.partition == null
                && !options.exitAtEnd
                && BrokerWatch.isReachable(settings)) {
            assignAll(existing());
        }
    }

    void commitNoMore() {
        commits = false;
    }

    boolean isReady() {
        return ready;
    }

    /** The partitions that existed at the start. */
    Set<TopicPartition> atStart() {
        return atStart;
    }

    @Override
    public void close() {
        watch.close();
        var failure = commit();
        commitNoMore();
        // Without a group there is nobody to say goodbye to, and no need to wait for the fetch in flight.
        consumer.close(CloseOptions.timeout(group.isPresent() ? Duration.ofSeconds(1) : Duration.ZERO));
        if (failure.isPresent()) {
            throw new LabException(
                    "The last commit failed: " + failure.get().getMessage(),
                    "The next run will print some records again.");
        }
    }
}
