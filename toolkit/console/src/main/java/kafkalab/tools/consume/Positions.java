package kafkalab.tools.consume;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import kafkalab.client.settings.ClientSettings;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;

/** For each partition, the next offset to write out. That, and not the consumer's position, is what is committed. */
final class Positions {
    private final ClientSettings settings;
    private final KafkaConsumer<?, ?> consumer;
    private final RequestedPartitions catalog;
    private final MissingOffsets gaps;
    private final StartPosition start;
    private final NoOutputNotices silence;

    /** It outlasts a rebalance, for a partition that comes back to us with no commit. */
    private final Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>();

    private final Map<TopicPartition, Long> firstSeenEnds = new HashMap<>();
    private final Set<TopicPartition> placed = new HashSet<>();
    private final Set<TopicPartition> waiting = new HashSet<>();
    private final Set<TopicPartition> stopped = new HashSet<>();
    private boolean commitsUnknown;

    Positions(
            ConsumeCommand options,
            ClientSettings settings,
            KafkaConsumer<?, ?> consumer,
            RequestedPartitions catalog) {
        this.settings = settings;
        this.consumer = consumer;
        this.catalog = catalog;
        gaps = new MissingOffsets(settings);
        start = new StartPosition(options, settings, catalog, gaps);
        silence = new NoOutputNotices(options, settings);
    }

    void setOld(Set<TopicPartition> partitions) {
        start.setOld(partitions);
    }

    // Partitions that come and go

    void add(Collection<TopicPartition> partitions) {
        if (!catalog.partitions().containsAll(partitions)) {
            catalog.refresh();
        }
        waiting.addAll(partitions);
        placeWaiting();
        park(partitions.stream().filter(waiting::contains).toList());
    }

    void remove(Collection<TopicPartition> partitions) {
        List.of(placed, waiting, stopped).forEach(set -> partitions.forEach(set::remove));
    }

    /** If these partitions come back, they are new ones. */
    void forget(Set<TopicPartition> deleted) {
        var ours = deleted.stream().filter(placed::contains).toList();
        remove(ours);
        waiting.addAll(ours);
        park(ours);
        next.keySet().removeAll(deleted);
        start.forget(deleted);
    }

    /** One partition without a position would fail every poll, so it gets one that is never read. */
    private void park(List<TopicPartition> partitions) {
        consumer.pause(partitions);
        partitions.forEach(partition -> consumer.seek(partition, 0));
    }

    /** Finds the start of each waiting partition for which the cluster can tell it now. */
    void placeWaiting() {
        var commits =
                commitsOf(Set.copyOf(waiting.stream().filter(catalog::hasLeader).toList()));
        var firsts = catalog.firsts(commitsUnknown ? Set.of() : waiting);
        var ends = catalog.ends(firsts.keySet());
        var places = new HashMap<TopicPartition, OffsetAndMetadata>();
        var fresh = new HashMap<TopicPartition, Long>();
        ends.forEach((partition, end) -> {
            var wanted = commits.getOrDefault(partition, next.get(partition));
            if (wanted == null) {
                fresh.put(partition, end);
            } else {
                places.put(partition, gaps.check(partition, wanted, firsts.getOrDefault(partition, 0L), end));
            }
            firstSeenEnds.putIfAbsent(partition, end);
        });
        start.of(firsts, fresh).forEach((partition, offset) -> places.put(partition, new OffsetAndMetadata(offset)));

        places.forEach(this::seek);
        consumer.resume(places.keySet());
        waiting.removeAll(places.keySet());
        placed.addAll(places.keySet());
        silence.explainOnce(places, commits.keySet(), firsts, ends, waiting.isEmpty());
    }

    private Map<TopicPartition, OffsetAndMetadata> commitsOf(Set<TopicPartition> partitions) {
        var commits = new HashMap<TopicPartition, OffsetAndMetadata>();
        commitsUnknown = false;
        try {
            if (settings.get("group.id").isPresent() && !partitions.isEmpty()) {
                commits.putAll(consumer.committed(partitions, RequestedPartitions.PATIENCE));
            }
        } catch (RetriableException notYet) {
            commitsUnknown = true;
        }
        commits.values().removeIf(Objects::isNull);
        return commits;
    }

    /** If the leader does not answer now, a later poll reports the same offset again. */
    void recover(OffsetOutOfRangeException e) {
        var offsets = e.offsetOutOfRangePartitions();
        var forks = e instanceof LogTruncationException cut
                ? cut.divergentOffsets()
                : Map.<TopicPartition, OffsetAndMetadata>of();
        catalog.firsts(offsets.keySet().stream().filter(placed::contains).toList())
                .forEach((partition, first) -> {
                    long offset = requireNonNull(offsets.get(partition));
                    var fork = forks.get(partition);
                    seek(
                            partition,
                            fork == null
                                    ? gaps.outOfRange(partition, offset, first)
                                    : gaps.truncated(partition, offset, fork, first));
                });
    }

    private void seek(TopicPartition partition, OffsetAndMetadata place) {
        consumer.seek(partition, place);
        next.put(partition, place);
    }

    // What has been written out

    void passed(TopicPartition partition, ConsumerRecord<?, ?> written) {
        next.put(partition, new OffsetAndMetadata(written.offset() + 1, written.leaderEpoch(), ""));
    }

    void stopAt(TopicPartition partition, ConsumerRecord<?, ?> unwritten) {
        next.put(partition, new OffsetAndMetadata(unwritten.offset(), unwritten.leaderEpoch(), ""));
        stopped.add(partition);
        consumer.pause(List.of(partition));
    }

    /** Call it once a poll's records are written: after them may come markers and aborted records. */
    void passedAll(ConsumerRecords<?, ?> records) {
        var reached = new HashMap<>(records.nextOffsets());
        if (reached.isEmpty() && settings.get("interceptor.classes").isPresent()) { // An older one drops them.
            for (var partition : List.copyOf(placed)) {
                try {
                    reached.put(partition, new OffsetAndMetadata(consumer.position(partition, Duration.ZERO)));
                } catch (TimeoutException beingValidated) {
                    // So it has not moved.
                } catch (OffsetOutOfRangeException e) {
                    recover(e);
                }
            }
        }
        reached.forEach((partition, place) -> {
            if (placed.contains(partition) && !stopped.contains(partition) && !hasReached(partition, place.offset())) {
                next.put(partition, place);
            }
        });
    }

    boolean hasReached(TopicPartition partition, long offset) {
        var place = next.get(partition);
        return !waiting.contains(partition) && place != null && place.offset() >= offset;
    }

    Map<TopicPartition, OffsetAndMetadata> toCommit() {
        var offsets = new HashMap<>(next);
        offsets.keySet().retainAll(placed);
        return offsets;
    }

    /** The end that each partition had when it was first placed. */
    Map<TopicPartition, Long> firstSeenEnds() {
        return firstSeenEnds;
    }

    /** Ours, but with no known start yet. */
    Set<TopicPartition> waiting() {
        return waiting;
    }

    boolean waitsForCommits() {
        return commitsUnknown;
    }
}
