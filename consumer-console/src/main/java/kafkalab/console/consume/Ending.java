package kafkalab.console.consume;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import kafkalab.client.Connection;
import kafkalab.client.Groups;
import kafkalab.client.StartupCheck;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Decides when there is nothing more to read. It asks the broker, since an empty poll proves nothing. */
final class Ending {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final KafkaConsumer<?, ?> consumer;
    private final Connection settings;
    private final Set<TopicPartition> atStart;
    private final Optional<Map<TopicPartition, Long>> ends;

    Ending(KafkaConsumer<?, ?> consumer, Connection settings, Set<TopicPartition> atStart, boolean exitAtEnd) {
        this.consumer = consumer;
        this.settings = settings;
        this.atStart = atStart;
        ends = exitAtEnd ? Optional.of(consumer.endOffsets(atStart)) : Optional.empty();
    }

    /** The first offset that is not to be printed. */
    long endOf(TopicPartition partition) {
        return ends.map(known -> known.getOrDefault(partition, 0L)).orElse(Long.MAX_VALUE);
    }

    boolean isReached() {
        return ends.isPresent() && haveReached(this::endOf) && hasItsWholeShare();
    }

    /** Whether the silence is the topic's, and not that of a broker which is slow or gone. */
    boolean isReallySilent() {
        StartupCheck.run(settings);
        var now = consumer.endOffsets(consumer.assignment());
        return haveReached(partition -> Math.min(endOf(partition), now.getOrDefault(partition, 0L)))
                && hasItsWholeShare();
    }

    private boolean haveReached(ToLongFunction<TopicPartition> end) {
        try {
            return consumer.assignment().stream()
                    .allMatch(partition -> consumer.position(partition, PATIENCE) >= end.applyAsLong(partition));
        } catch (TimeoutException positionNotKnownYet) {
            return false;
        }
    }

    /** A rebalance can bring partitions in several rounds. */
    private boolean hasItsWholeShare() {
        var group = settings.get("group.id");
        var ours = consumer.assignment();
        if (group.isEmpty() || (!ours.isEmpty() && ours.containsAll(atStart))) {
            return true;
        }
        try (var admin = settings.admin()) {
            var view = new Groups(admin).describe(group.get());
            var id = consumer.groupMetadata().memberId();
            return view.isStable()
                    && view.members().stream()
                            .anyMatch(member ->
                                    member.id().equals(id) && member.owned().equals(ours));
        }
    }
}
