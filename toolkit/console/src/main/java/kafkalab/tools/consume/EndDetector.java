package kafkalab.tools.consume;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.client.cli.LabException;
import kafkalab.client.cli.PartitionNames;
import kafkalab.client.cli.Terminal;
import kafkalab.client.cluster.Groups;
import kafkalab.client.cluster.StartupCheck;
import kafkalab.client.settings.ClientSettings;
import kafkalab.client.settings.PasteCommand;
import kafkalab.client.time.Await;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Decides when there is nothing more to read, and fails when the rest cannot be read. It asks the
 * broker, since an empty poll proves nothing.
 */
final class EndDetector {
    private final ConsumeCommand options;
    private final ClientSettings settings;
    private final KafkaConsumer<?, ?> consumer;
    private final RequestedPartitions catalog;
    private final Positions positions;
    private final StallNotices holdups;
    private final Set<TopicPartition> atStart = new HashSet<>();
    private final Map<TopicPartition, Long> ends = new HashMap<>();

    /** Partitions that lost their records before we reached their end. */
    private final Set<TopicPartition> lost = new HashSet<>();

    EndDetector(
            ConsumeCommand options,
            ClientSettings settings,
            KafkaConsumer<?, ?> consumer,
            RequestedPartitions catalog,
            Positions positions,
            StallNotices holdups) {
        this.options = options;
        this.settings = settings;
        this.consumer = consumer;
        this.catalog = catalog;
        this.positions = positions;
        this.holdups = holdups;
    }

    void begin(Set<TopicPartition> partitions) {
        atStart.addAll(partitions);
        if (options.exitAtEnd && settings.get("group.id").isPresent()) { // Joining can take a while.
            ends.putAll(catalog.ends(partitions));
        }
    }

    /** The first offset that is not to be printed. A partition that was offline ends where it did on its return. */
    long endOf(TopicPartition partition) {
        if (!options.exitAtEnd) {
            return Long.MAX_VALUE;
        } else if (!atStart.contains(partition) || lost.contains(partition)) {
            return 0;
        }
        return ends.getOrDefault(partition, positions.firstSeenEnds().getOrDefault(partition, Long.MAX_VALUE));
    }

    private boolean isDone(TopicPartition partition) {
        return lost.contains(partition)
                || (options.exitAtEnd && !atStart.contains(partition))
                || positions.hasReached(partition, endOf(partition));
    }

    private List<TopicPartition> unfinished() {
        return consumer.assignment().stream().filter(each -> !isDone(each)).toList();
    }

    /** Call it before the positions in these partitions are forgotten. */
    void deleted(Collection<TopicPartition> partitions) {
        if (options.exitAtEnd) {
            partitions.stream().filter(each -> !isDone(each)).forEach(lost::add);
            partitions.stream().filter(each -> !lost.contains(each)).forEach(atStart::remove);
        }
    }

    void failIfAllIsLost() {
        if (!lost.isEmpty() && lost.containsAll(atStart)) {
            throw loss();
        }
    }

    /** A topic can be deleted and made anew between two looks. Then its old end is never reached. */
    void lookForShrinkage() {
        if (options.exitAtEnd) {
            catalog.ends(unfinished()).forEach((partition, now) -> {
                if (now < endOf(partition) && endOf(partition) < Long.MAX_VALUE) {
                    lost.add(partition);
                    positions.forget(Set.of(partition)); // Committed, the old offset would skip new records.
                }
            });
        }
    }

    boolean isReached() {
        return options.exitAtEnd && consumer.assignment().stream().allMatch(this::isDone) && nothingIsMissing();
    }

    private boolean nothingIsMissing() {
        boolean whole = hasItsWholeShare();
        if (whole && !lost.isEmpty()) {
            throw loss();
        }
        return whole;
    }

    /** Whether to stop, now that no record has come for this long. */
    boolean endsAfterSilence(long millis) {
        boolean overdue = millis >= catalog.apiTimeout().toMillis();
        if (options.timeoutMs >= 0) {
            return millis >= options.timeoutMs && isReallySilent(overdue);
        } else if (options.exitAtEnd && overdue) {
            failIfOnlyOffline(unfinished(), true);
        }
        return false;
    }

    /** Whether the silence is the topic's, and not that of a broker which is slow or gone. */
    private boolean isReallySilent(boolean overdue) {
        StartupCheck.run(settings);
        if (catalog.partitions().isEmpty()) {
            throw new LabException(
                    NoOutputNotices.absence(settings, options), "It was deleted while it was being read.");
        }
        var open = unfinished().stream().filter(catalog.partitions()::contains).toList();
        var now = catalog.ends(open);
        var behind = open.stream()
                .filter(each -> !positions.hasReached(each, now.getOrDefault(each, Long.MAX_VALUE)))
                .toList();
        failIfOnlyOffline(behind, overdue);
        return behind.isEmpty() && nothingIsMissing();
    }

    /** A leader that has not answered may only be slow, until it is overdue. */
    private void failIfOnlyOffline(List<TopicPartition> left, boolean overdue) {
        if (!left.isEmpty()
                && left.stream().allMatch(each -> holdups.isOffline(each) && (overdue || !catalog.hasLeader(each)))) {
            throw new LabException(
                    Terminal.wrap(
                            "The output is incomplete: no leader answered for " + PartitionNames.of(left) + ".", ""),
                    "Start the brokers that are missing. To see which:\n  "
                            + PasteCommand.of(settings, "topics", "--describe", "--unavailable-partitions"));
        }
    }

    private LabException loss() {
        return new LabException(
                Terminal.wrap(
                        "The output is incomplete: " + PartitionNames.of(lost) + " went away before the end.", ""),
                "The topic was deleted, or has lost its newest records. Run again to read what there is now.");
    }

    /** A rebalance can bring partitions in several rounds, and takes away those of a deleted topic. */
    private boolean hasItsWholeShare() {
        var group = settings.get("group.id");
        var ours = consumer.assignment();
        if (group.isEmpty() || (!ours.isEmpty() && ours.containsAll(atStart))) {
            return true;
        }
        try (var admin = settings.admin()) {
            var view = new Groups(admin).describe(group.get());
            var id = consumer.groupMetadata().memberId();
            boolean settled = view.isStable()
                    && view.members().stream()
                            .anyMatch(member ->
                                    member.id().equals(id) && member.owned().equals(ours));
            if (settled) {
                var names = Await.result(admin.listTopics(new ListTopicsOptions().listInternal(true))
                        .names());
                deleted(atStart.stream()
                        .filter(each -> !names.contains(each.topic()))
                        .toList());
            }
            return settled;
        }
    }
}
