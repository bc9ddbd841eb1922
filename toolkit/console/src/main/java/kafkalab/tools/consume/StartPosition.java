package kafkalab.tools.consume;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import kafkalab.client.cluster.TopicBounds;
import kafkalab.client.settings.ClientSettings;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.common.TopicPartition;

/**
 * Where a partition without a commit starts. The client would apply auto.offset.reset also to an offset
 * that is gone, and so skip records without a word. It is therefore given "none", and this stands in.
 */
final class StartPosition {
    private static final String RESET = ConsumerConfig.AUTO_OFFSET_RESET_CONFIG;
    private static final String BY_DURATION = "by_duration:";

    private final RequestedPartitions catalog;
    private final MissingOffsets gaps;
    private final String wanted;
    private final Optional<Long> offset;
    private final Set<TopicPartition> old = new HashSet<>();

    StartPosition(ConsumeCommand options, ClientSettings settings, RequestedPartitions catalog, MissingOffsets gaps) {
        this.catalog = catalog;
        this.gaps = gaps;
        var reset = settings.get(RESET).orElseThrow().strip();
        requireNonNull(ConsumerConfig.configDef().configKeys().get(RESET))
                .validator
                .ensureValid(RESET, reset);
        wanted = options.partition == null ? reset : options.start();
        offset = Optional.of(wanted).filter(word -> word.matches("\\d+")).map(Long::parseLong);
    }

    /** These were there before us. All that is in any other partition is new, even if we notice it late. */
    void setOld(Set<TopicPartition> partitions) {
        old.addAll(partitions);
    }

    void forget(Set<TopicPartition> deleted) {
        old.removeAll(deleted);
    }

    /** The starts of the partitions in {@code ends}, without those whose leader does not answer. */
    Map<TopicPartition, Long> of(Map<TopicPartition, Long> firsts, Map<TopicPartition, Long> ends) {
        var starts = new HashMap<TopicPartition, Long>();
        var oldEnds = new HashMap<TopicPartition, Long>();
        ends.forEach((partition, end) -> {
            long first = firsts.getOrDefault(partition, 0L);
            if (old.contains(partition)) {
                oldEnds.put(partition, end);
            }
            starts.put(partition, first);
        });
        if (offset.isPresent()) {
            oldEnds.forEach((partition, end) ->
                    starts.put(partition, checked(offset.get(), partition, firsts.getOrDefault(partition, 0L), end)));
        } else if (!oldEnds.isEmpty() && !wanted.equals("earliest")) {
            starts.keySet().removeAll(oldEnds.keySet());
            starts.putAll(startsBefore(oldEnds));
        }
        return starts;
    }

    private Map<TopicPartition, Long> startsBefore(Map<TopicPartition, Long> ends) {
        if (wanted.equals("latest")) {
            return ends;
        } else if (wanted.startsWith(BY_DURATION)) {
            var age = Duration.parse(wanted.substring(BY_DURATION.length()));
            // Kafka refuses a time before 1970.
            return catalog.since(Math.max(0, Instant.now().minus(age).toEpochMilli()), ends);
        }
        throw new NoOffsetForPartitionException(ends.keySet());
    }

    private long checked(long asked, TopicPartition partition, long first, long end) {
        int number = partition.partition();
        long lastEnd = asked > end ? gaps.end(partition).offset() : end;
        new TopicBounds(partition.topic(), new TreeMap<>(Map.of(number, first)), new TreeMap<>(Map.of(number, lastEnd)))
                .requireOffset(number, asked);
        return asked;
    }
}
