package kafkalab.tools.consume;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import kafkalab.client.settings.ClientSettings;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * The partitions that were asked for, and what they hold. A question about offsets leaves out the
 * partitions that cannot answer now, so that one of them does not hold up the others.
 */
final class RequestedPartitions {
    /** A consumer's public API does not say which topics are Kafka's own. */
    private static final Set<String> INTERNAL =
            Set.of("__consumer_offsets", "__transaction_state", "__share_group_state");

    /** How long one question may keep the poll loop waiting. It is asked again later. */
    static final Duration PATIENCE = Duration.ofSeconds(3);

    private final ConsumeCommand options;
    private final KafkaConsumer<?, ?> consumer;
    private final boolean hideInternal;
    private final Duration apiTimeout;
    private Map<TopicPartition, Node> leaders = Map.of();

    RequestedPartitions(ConsumeCommand options, ClientSettings settings, KafkaConsumer<?, ?> consumer) {
        this.options = options;
        this.consumer = consumer;
        hideInternal = Boolean.parseBoolean(
                settings.get("exclude.internal.topics").orElse("true").strip());
        apiTimeout = Duration.ofMillis(Long.parseLong(
                settings.get("default.api.timeout.ms").orElse("60000").strip()));
    }

    Duration apiTimeout() {
        return apiTimeout;
    }

    /** Returns the partitions that exist now. */
    Set<TopicPartition> load() {
        load(apiTimeout);
        return partitions();
    }

    /** Keeps what it knew if no broker answers. */
    void refresh() {
        try {
            load(PATIENCE);
        } catch (TimeoutException away) {
            // BrokerWatch tells the user.
        }
    }

    private void load(Duration patience) {
        var include = options.include;
        var found = include == null
                ? consumer.partitionsFor(options.topic, patience).stream()
                : consumer.listTopics(patience).values().stream()
                        .flatMap(List::stream)
                        .filter(info -> include.matcher(info.topic()).matches()
                                && !(hideInternal && INTERNAL.contains(info.topic())));
        leaders = found.filter(info -> options.partition == null || options.partition == info.partition())
                .collect(toMap(
                        info -> new TopicPartition(info.topic(), info.partition()),
                        info -> info.leader() == null ? Node.noNode() : info.leader()));
    }

    Set<TopicPartition> partitions() {
        return leaders.keySet();
    }

    boolean hasLeader(TopicPartition partition) {
        return !leaders.getOrDefault(partition, Node.noNode()).isEmpty();
    }

    Map<TopicPartition, Long> firsts(Collection<TopicPartition> partitions) {
        return ask(partitions, some -> consumer.beginningOffsets(some, PATIENCE));
    }

    /** Under read_committed, a partition ends where its oldest open transaction starts. */
    Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions) {
        return ask(partitions, some -> consumer.endOffsets(some, PATIENCE));
    }

    /** For each partition in {@code ends}, its first offset at or after the time, or else its end. */
    Map<TopicPartition, Long> since(long time, Map<TopicPartition, Long> ends) {
        return ask(ends.keySet(), some -> {
            var found = consumer.offsetsForTimes(some.stream().collect(toMap(each -> each, each -> time)), PATIENCE);
            return some.stream().collect(toMap(each -> each, each -> {
                var first = found.get(each);
                return first == null ? ends.getOrDefault(each, 0L) : first.offset();
            }));
        });
    }

    private Map<TopicPartition, Long> ask(
            Collection<TopicPartition> partitions, Function<List<TopicPartition>, Map<TopicPartition, Long>> question) {
        var led = partitions.stream().filter(this::hasLeader).toList();
        try {
            return led.isEmpty() ? Map.of() : question.apply(led);
        } catch (TimeoutException someLeaderIsSilent) {
            var byLeader = led.stream().collect(groupingBy(each -> leaders.getOrDefault(each, Node.noNode())));
            var answers = new HashMap<TopicPartition, Long>();
            if (byLeader.size() > 1) {
                byLeader.values().forEach(ofOne -> answers.putAll(ask(ofOne, question)));
            }
            return answers;
        }
    }
}
